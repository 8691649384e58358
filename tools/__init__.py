"""Commands for developers. None is needed to run the site."""
