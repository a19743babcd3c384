"""The `grammars/` folder at work: events become sentences, and words become meanings."""
