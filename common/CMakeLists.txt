add_subdirectory(host)
add_subdirectory(npy)
add_subdirectory(sim)
