from accounts.moderation import acts
from accounts.moderation.commands import ActCommand


class Command(ActCommand):
    help = "Suspend an account, cancel its open tables and resign its games."
    act = staticmethod(acts.suspend)
