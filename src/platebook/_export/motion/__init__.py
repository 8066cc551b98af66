"""A figure's steps, in time: `split` finds what moves, `order` says when, and `schedule` says how.

The result is a list of tracks, from which come the CSS, the frames and the slides' pictures.
"""
