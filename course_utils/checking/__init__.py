"""The kinds of exercise, and how an answer to each is judged. Nothing here knows a lesson."""
