cuda_err_stage(write USES report LIBRARIES PkgConfig::utf8proc PkgConfig::xlsxwriter)
cuda_err_embed(cuda_err_write page_css ${CMAKE_CURRENT_SOURCE_DIR}/page.css)
cuda_err_embed(cuda_err_write page_js ${CMAKE_CURRENT_SOURCE_DIR}/page.js)
