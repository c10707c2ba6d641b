from accounts.moderation import acts
from accounts.moderation.commands import ActCommand


class Command(ActCommand):
    help = "End a suspension."
    act = staticmethod(acts.reinstate)
