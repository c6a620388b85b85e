//! One open run: all that the window and the command line call.
