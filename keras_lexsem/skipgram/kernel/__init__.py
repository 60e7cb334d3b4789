"""The compiled inner loops: `walk` goes through the text, and calls the steps in `updates`."""
