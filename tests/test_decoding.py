import pytest

from quizbank.decoding import text_of


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["title: 2×x²±½", "Zoë D’Souza,zoe@example.org", "a°b“c"])
def test_symbols_in_the_midst_of_words_survive(text, encoding):
    assert text_of(text.encode(encoding)) == text
