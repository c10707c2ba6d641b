from accounts.moderation.management.base import ActCommand
from accounts.moderation.services import acts


class Command(ActCommand):
    help = "Erase an account for good, as if its player had deleted it, and resign its games."
    act = staticmethod(acts.erase)
