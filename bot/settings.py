"""Settings, from arguments, then the environment, then `.env`. Public."""

from pydantic import SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_file=".env", env_ignore_empty=True, extra="ignore")

    discord_token: SecretStr | None = None
    database_url: str = "sqlite+aiosqlite:///data/tickwright.db"
    dev_guild_id: int | None = None
    log_level: str = "INFO"
