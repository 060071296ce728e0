"""Notices when someone may be at risk and answers with care; masks secrets before they are kept or sent on."""
