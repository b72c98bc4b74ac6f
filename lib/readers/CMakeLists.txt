topolife_library(readers OPTIONAL)
target_link_libraries(topolife_readers PUBLIC topolife::core PRIVATE topolife::io PNG::PNG pugixml::pugixml ${CMAKE_DL_LIBS})

# Assimp is loaded only when a mesh needs it, since that takes longer than many whole runs.
target_include_directories(topolife_readers SYSTEM PRIVATE ${TOPOLIFE_ASSIMP_FOLDER})
file(REAL_PATH ${TOPOLIFE_ASSIMP_LIBRARY} assimp_file)
string(REGEX MATCH "libassimp\\.so\\.[0-9]+" assimp_name ${assimp_file})
target_compile_definitions(topolife_readers PRIVATE TOPOLIFE_ASSIMP_NAME="${assimp_name}")
