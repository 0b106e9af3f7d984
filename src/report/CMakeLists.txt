cuda_err_stage(report USES util)
if(TARGET cuda_err_resolve)
  target_link_libraries(cuda_err_report PUBLIC cuda_err_resolve)
endif()
