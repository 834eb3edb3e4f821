"""Starting a draft."""

from quizbank.accounts.models import User
from quizbank.bank.models import Draft


def create_draft(owner: User, source: str, origin: str = "", copy_of: int | None = None) -> Draft:
    """A draft of a new template. The source need not be sound yet."""
    return Draft.objects.create(
        owner=owner, saved_by=owner, source=source, origin=origin, copy_of_id=copy_of
    )
