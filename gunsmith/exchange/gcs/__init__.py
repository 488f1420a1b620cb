"""Firearms from the equipment lists (.eqp) and character sheets of GURPS Character Sheet."""
