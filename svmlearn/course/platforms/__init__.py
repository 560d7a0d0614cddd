"""The files of Moodle, Canvas and Gradescope: their downloads and rosters in, their uploads out."""
