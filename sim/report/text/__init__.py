"""The briefing and the story, in English."""
