"""Views, forms, and the reads that only a page needs: a folder for each subject."""
