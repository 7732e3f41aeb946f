//! A problem's input as a typed value. Pure: no files, no processes.
