from accounts.moderation.management.base import ActCommand
from accounts.moderation.services import acts


class Command(ActCommand):
    help = "End a suspension."
    act = staticmethod(acts.reinstate)
