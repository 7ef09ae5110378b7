"""Methods that give a text one label or several."""
