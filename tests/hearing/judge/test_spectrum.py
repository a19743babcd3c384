import numpy as np

from voicegm.hearing.judge.spectrum import HOP, SILENT_LEVEL, levels, loudness, mel_power, spectra


def noise(length):
    return np.random.default_rng(0).standard_normal((length, 1), dtype=np.float32)


def test_a_frame_is_centred_on_its_sample():
    click = np.zeros((4000, 2), np.float32)
    click[10 * HOP, 1] = 1
    power = mel_power(spectra(click)).sum(axis=-1)
    assert power[1].argmax() == 10
    assert not power[0].any()


def test_levels_do_not_depend_on_the_gain():
    loud, quiet = (levels(mel_power(spectra(gain * noise(8000)))[0]) for gain in (0.3, 0.001))
    np.testing.assert_allclose(loud, quiet, atol=1e-3)


def test_digital_silence_has_a_finite_level():
    assert (levels(mel_power(spectra(0 * noise(8000)))[0]) == SILENT_LEVEL).all()


def test_a_knock_is_less_loud_than_a_fainter_sound_that_lasts():
    knock, vowel = np.zeros((2, 50, 80), np.float32)
    knock[10:12], vowel[10:30] = 100, 1
    assert loudness(knock) < loudness(vowel)
