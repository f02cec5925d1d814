"""The library's views as Rich renderables. They read well at 80 columns and without colour."""
