"""Animates a figure's steps. `parts` finds what belongs to each step, `order` sorts it, and
`schedule` gives it times. The result is a list of tracks, from which the CSS keyframes, the frames
of a GIF or video, and the pictures on slides are all read.
"""
