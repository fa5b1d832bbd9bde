"""For a whole class: question sheets, a Moodle question bank, and the marking."""
