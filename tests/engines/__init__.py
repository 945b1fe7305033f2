"""Loads exports into real search engines. `.ci/engines` installs them and runs this."""
