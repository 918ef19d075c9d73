"""Names that point into a scenario's tables. Once loaded, each is spelt as its table spells it."""

from typing import NewType

ItemName = NewType("ItemName", str)
ActivityName = NewType("ActivityName", str)
RecipeName = NewType("RecipeName", str)
SiteName = NewType("SiteName", str)
BuildingName = NewType("BuildingName", str)
MarketName = NewType("MarketName", str)
SeasonName = NewType("SeasonName", str)
RegionName = NewType("RegionName", str)
TraitName = NewType("TraitName", str)
AilmentName = NewType("AilmentName", str)
WeatherName = NewType("WeatherName", str)
NeedName = NewType("NeedName", str)
FortuneName = NewType("FortuneName", str)
MatterName = NewType("MatterName", str)
StageName = NewType("StageName", str)
PlaceName = NewType("PlaceName", str)  # one of the scenario's own [places]
TerrainName = NewType("TerrainName", str)
HexName = NewType("HexName", str)  # as `read_hex` spells it; it need not be in [hexes]
WorkName = NewType("WorkName", str)  # an activity, or "outdoors" for all that are
ItemOrCoin = NewType("ItemOrCoin", str)  # an item, or one of the coins, such as "gp"
ItemOrKind = NewType("ItemOrKind", str)  # an item, an items' `kind`, "food" or "coin"

EVERYTHING = "everything"  # that somebody has, which a share may be of
HOME_WORDS = ("home", "store", "the store", "treasury", "colony")
