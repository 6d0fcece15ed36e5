import pytest

from ragcheck.core.secrets import environment_secrets, redacted, without_secrets


@pytest.mark.parametrize("name", ["api_key", "Token", "client_secret", "password", "cookie", "credentials"])
def test_a_secrets_name_is_one_in_a_url_a_setting_and_the_environment(monkeypatch, name):
    monkeypatch.setenv(f"SHOP_{name}", "0123456789")

    assert redacted(f"http://localhost/?{name}=0123456789&q=1") == f"http://localhost/?{name}=***&q=1"
    assert without_secrets({"target": {name: "0123456789"}}) == {"target": {name: "***"}}
    assert "0123456789" in environment_secrets()


@pytest.mark.parametrize("name", ["X-Session-Id", "X-Signature", "Key", "X-Auth-User"])
def test_a_header_may_hold_the_word_anywhere(name):
    assert without_secrets({"headers": {name: "a"}}, "target") == {"headers": {name: "***"}}


def test_ordinary_settings_and_variables_stay(monkeypatch):
    monkeypatch.setenv("PWD", "/an/ordinary/folder")
    names = "max_tokens", "api_key_env", "keyword", "key", "hotkey", "session"
    config = {"target": {**dict.fromkeys(names, "a"), "selectors": {"password": "#a"}}}

    assert without_secrets(config) == config
    assert "/an/ordinary/folder" not in environment_secrets()
