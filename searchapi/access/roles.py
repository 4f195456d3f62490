"""What an account or a token may do."""

from dataclasses import dataclass
from typing import Literal, get_args

Role = Literal["read", "review", "write"]
ROLES: tuple[Role, ...] = get_args(Role)
"""Each includes those before it."""


@dataclass(frozen=True, slots=True)
class Caller:
    """An account or a token."""

    name: str
    role: Role
    created_at: float

    def may(self, role: Role) -> bool:
        return ROLES.index(self.role) >= ROLES.index(role)
