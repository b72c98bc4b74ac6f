topolife_library(mpi OPTIONAL)
target_include_directories(topolife_mpi SYSTEM PRIVATE ${TOPOLIFE_HDF5_FOLDER})
target_link_libraries(topolife_mpi PUBLIC topolife::core topolife::rules MPI::MPI_CXX PRIVATE ${TOPOLIFE_HDF5_LIBRARY})
