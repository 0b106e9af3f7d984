# In pipeline order: a stage may use only those before it.
foreach(stage util read text classify corpus resolve report explain write fetch api cli)
  add_subdirectory(${stage})
endforeach()
