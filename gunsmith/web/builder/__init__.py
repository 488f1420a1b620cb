"""The workbench: a gun that lives in its address until it is saved."""
