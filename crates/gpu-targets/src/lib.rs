//! GPU processors and devices, their limits, and which code loads on which.
