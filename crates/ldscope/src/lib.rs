//! Explain why a GPU build fails or a kernel will not launch.
