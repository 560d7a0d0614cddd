"""An output folder of `grade`: its record, a person's marks, and all that is made from the two."""
