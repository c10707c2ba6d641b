from accounts.moderation.management.base import ActCommand
from accounts.moderation.services import acts


class Command(ActCommand):
    help = "Suspend an account, cancel its open tables and resign its games."
    act = staticmethod(acts.suspend)
