"""Many communities over one background: fitting, finding and planting them."""

from .find import find_communities
from .fit import fit_communities
from .model import CommunityModel, plant_communities

__all__ = ["CommunityModel", "find_communities", "fit_communities", "plant_communities"]
