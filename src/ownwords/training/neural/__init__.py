"""What the learners of neural heads share."""
