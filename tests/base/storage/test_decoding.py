import pytest

from tictactoe_cli.base.storage.decoding import DamagedTextError, decode

TEXT = 'Type "naïve ✓"\r\nEnter\r\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32-le"])
def test_any_unicode_is_read_and_a_cut_is_refused_with_its_line(encoding):
    assert decode(TEXT.encode(encoding)) == TEXT
    with pytest.raises(DamagedTextError, match="line 3 "):
        decode(f"{TEXT}# é".encode(encoding)[:-1])


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_code_page_is_never_guessed(newline):
    with pytest.raises(DamagedTextError) as error:
        decode(f'Enter{newline}Type "café"{newline}'.encode("cp1252"))
    assert error.value.line == 2
