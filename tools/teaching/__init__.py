"""What a teacher needs: keys, slides, assignments, and a trial of a hub."""
