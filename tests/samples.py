"""Entries of a library file, for tests to share."""

M4 = {
    "name": "M4 Carbine",
    "frame": "longarm",
    "action": "select-fire",
    "cartridge": "5.56 NATO",
    "feed": "box",
    "capacity": 30,
    "sight": "reflex",
}
BERETTA = {"name": "Beretta", "frame": "pistol", "action": "semi-auto", "cartridge": "9mm"}
MUSKET = {"name": "Musket", "frame": "longarm", "action": "muzzle-loader", "cartridge": "ball"}
VERA = {"name": "Vera", "attack_bonus": 2, "strength_bonus": 1, "fighter": True}
SCRAP_ROUND = {"name": "Wasteland special", "stats": {"fiddly": {"damage": "2d10", "recoil": 3}}}
