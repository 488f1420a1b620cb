from django.urls import path

from gunsmith.web.library import (
    binning,
    copying,
    guns,
    handing_out,
    history,
    home,
    listing,
    parts,
    party,
    selection,
    settings,
    sharing,
)
from gunsmith.web.routes import in_gun_link, in_library

GUN = "guns/<id:gun_id>/"
SHOOTER = "shooters/<id:shooter_id>/"
ENTRY = "<slug:kind>/<id:entry_id>/"

urlpatterns = [
    path("catalogue/", parts.catalogue_page, name="catalogue"),
    path("libraries/", home.libraries_page, name="libraries"),
    path("libraries/new/", home.start_library, name="start-library"),
    path("libraries/forget/", home.forget_library, name="forget-library"),
    in_gun_link("", guns.own_page, "gun-link"),
    in_library("", listing.library_page, "library"),
    in_library("selection/", selection.open_selection, "open-selection"),
    in_library("selection/change/", selection.change_selection, "change-selection"),
    in_library(GUN, guns.gun_page, "gun"),
    in_library(GUN + "edit/", guns.edit_gun, "edit-gun"),
    in_library(GUN + "duplicate/", guns.duplicate_gun, "duplicate-gun"),
    in_library(GUN + "hidden/", guns.set_hidden, "set-hidden"),
    in_library(GUN + "notes/", guns.save_private_notes, "private-notes"),
    in_library(GUN + "link/", sharing.replace_gun_link, "replace-gun-link"),
    in_library(GUN + "ruleset/", settings.keep_under_ruleset, "keep-under-ruleset"),
    in_library("party/", party.party_page, "party"),
    in_library("party/hand-out/", handing_out.hand_out, "hand-out"),
    in_library("shooters/several/", party.add_shooters, "add-shooters"),
    in_library("shooters/new/", party.shooter_form, "new-shooter"),
    in_library(SHOOTER + "edit/", party.shooter_form, "edit-shooter"),
    in_library(SHOOTER + "duplicate/", party.duplicate_shooter, "duplicate-shooter"),
    in_library(SHOOTER + "link/", sharing.replace_play_link, "replace-play-link"),
    in_library("armor/new/", party.armor_form, "new-armor"),
    in_library("armor/<id:armor_id>/", party.armor_page, "armor"),
    in_library("armor/<id:armor_id>/edit/", party.armor_form, "edit-armor"),
    in_library("homebrew/", parts.homebrew_page, "homebrew"),
    in_library("homebrew/<slug:kind>/new/", parts.new_part, "new-part"),
    in_library("homebrew/" + ENTRY, parts.edit_part, "edit-part"),
    in_library("history/" + ENTRY, history.history_page, "history"),
    in_library("history/" + ENTRY + "restore/", history.restore_entry, "restore"),
    in_library("bin/", binning.bin_page, "bin"),
    in_library("bin/undo/", binning.undo_delete, "undo-delete"),
    in_library("bin/" + ENTRY, binning.delete_entry, "delete"),
    in_library("bin/" + ENTRY + "restore/", binning.undelete_entry, "undelete"),
    in_library("settings/", settings.settings_page, "settings"),
    in_library("uncovered/", settings.uncovered_page, "uncovered"),
    in_library("share/", sharing.share_page, "share"),
    in_library("share/replace/", sharing.replace_library_link, "replace-library-link"),
    in_library("copy/", copying.copy_page, "copy"),
    in_library("destroy/", sharing.destroy_library, "destroy"),
]
