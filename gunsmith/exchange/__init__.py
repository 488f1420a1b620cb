"""Files in and out: library JSON, spreadsheets, GCS, rpg-cards and text. No Django, no storage."""
