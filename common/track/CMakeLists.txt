find_library(CSV_LIBRARY csv REQUIRED) # libcsv has no pkg-config file
chicane_library(track scene ${CSV_LIBRARY})
