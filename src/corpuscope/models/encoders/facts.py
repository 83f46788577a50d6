"""What travels with a table of vectors."""

from dataclasses import dataclass


@dataclass(frozen=True)
class EncoderFacts:
    name: str
    title: str
    identity: str
    max_tokens: int | None
    too_long: int  # texts of which the encoder saw only the start
    warnings: list[str]

    @property
    def notes(self) -> list[str]:
        too_long = (
            f"Texts longer than the {self.max_tokens} tokens that the encoder takes, and judged "
            f"by their start: {self.too_long:,}."
        )
        return self.warnings + [too_long] * bool(self.too_long)
