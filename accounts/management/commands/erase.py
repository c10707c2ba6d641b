from accounts.moderation import acts
from accounts.moderation.commands import ActCommand


class Command(ActCommand):
    help = "Erase an account for good, as if its player had deleted it, and resign its games."
    act = staticmethod(acts.erase)
