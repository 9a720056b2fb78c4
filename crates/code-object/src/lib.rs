//! Kernels and their resources from GPU code objects.
