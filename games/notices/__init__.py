"""Telling people what needs them: on the site, by e-mail and by Web Push."""
