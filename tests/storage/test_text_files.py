import codecs

import pytest

from voicegm.text_files import read_by_hand, read_text

TEXTS = ["a: £5", "a: Zoë\n", "a: ÉÉ", "a: Bjørn\nb: \u2019\n", ""]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("read", "encoding"),
    [*((read, e) for read in (read_text, read_by_hand) for e in UNICODE), (read_by_hand, "cp1252")],
)
def test_even_a_few_letters_are_read_rightly(read, encoding, end, tmp_path):
    for text in TEXTS:
        (tmp_path / "file").write_bytes(text.replace("\n", end).encode(encoding))
        assert read(tmp_path / "file") == text


@pytest.mark.parametrize("read", [read_text, read_by_hand])
def test_a_byte_order_mark_gives_the_order(read, tmp_path):
    (tmp_path / "file").write_bytes(codecs.BOM_UTF16_BE + "נמר: 小明".encode("utf-16-be"))
    assert read(tmp_path / "file") == "נמר: 小明"


def test_a_stored_file_with_a_spoiled_byte_is_never_guessed_at(tmp_path):
    (tmp_path / "file").write_bytes(b'{"player": "Zo\xeb"}')
    with pytest.raises(UnicodeDecodeError):
        read_text(tmp_path / "file")
