# In pipeline order: a stage may use only those before it.
foreach(stage util read text classify corpus resolve report explain write fetch api cli)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${stage}/CMakeLists.txt)
    add_subdirectory(${stage})
  endif()
endforeach()
