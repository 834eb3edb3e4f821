from quizbank.accounts.models import User
from quizbank.site.slots import Context, fills


@fills("account", "own_data/own_data.html", position=90)
def download_and_delete(user: User) -> Context:
    return {}
