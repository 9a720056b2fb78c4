# Written by `ldscope init cmake`. Needs CMake 3.21.
#
#   ldscope_check_all([DEVICES <gpu>...] [FLAGS <flag>...] [NO_LAUNCHERS])
#   ldscope_check(<target> [DEVICES <gpu>...] [FLAGS <flag>...] [NO_LAUNCHERS])
#
# Checks a target's GPU code each time it is linked, and runs its compiles and its link under
# `ldscope run`, which explains them when they fail. ldscope_check_all, anywhere in the top
# CMakeLists.txt, covers every target that has no call of its own. Call ldscope_check after any
# launcher of your own is set.
#
#   DEVICES       The GPUs that the target must run on, such as gfx942 or "RX 7900 XTX".
#   FLAGS         More flags for ldscope, such as --dynamic-lds 16K.
#   NO_LAUNCHERS  Add only the check after the link.

include_guard(GLOBAL)
if(CMAKE_VERSION VERSION_LESS 3.21)
  message(FATAL_ERROR "ldscope.cmake needs CMake 3.21 or newer")
endif()
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

find_program(LDSCOPE_EXECUTABLE ldscope DOC "The ldscope program")
set(LDSCOPE_FLAGS "" CACHE STRING "A list of ldscope flags for every target, such as --format=short")

# Waits for the end of this folder, when every target and every launcher is there.
function(ldscope_check_all)
  set_property(DIRECTORY PROPERTY _LDSCOPE_ARGUMENTS "${ARGN}")
  cmake_language(DEFER CALL _ldscope_check_folder "${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()

# Calls ldscope_check for what a folder and those below it compile.
function(_ldscope_check_folder folder)
  get_property(arguments DIRECTORY PROPERTY _LDSCOPE_ARGUMENTS)
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type "${target}" TYPE)
    get_target_property(is_checked "${target}" _LDSCOPE_CHECKED)
    if(NOT is_checked AND NOT type MATCHES "INTERFACE_LIBRARY|UTILITY")
      ldscope_check("${target}" ${arguments})
    endif()
  endforeach()
  get_property(folders DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  foreach(below IN LISTS folders)
    _ldscope_check_folder("${below}")
  endforeach()
endfunction()

# Gives one target the check and the launchers, as described above.
function(ldscope_check target)
  cmake_parse_arguments(PARSE_ARGV 1 arg NO_LAUNCHERS "" "DEVICES;FLAGS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "ldscope_check: expected DEVICES, FLAGS or NO_LAUNCHERS before "
                        "`${arg_UNPARSED_ARGUMENTS}`")
  elseif(NOT LDSCOPE_EXECUTABLE)
    message(FATAL_ERROR "ldscope_check: put ldscope on PATH, or set LDSCOPE_EXECUTABLE")
  elseif(NOT TARGET "${target}")
    message(FATAL_ERROR "ldscope_check: there is no target `${target}`")
  endif()
  get_target_property(type "${target}" TYPE)
  get_target_property(imported "${target}" IMPORTED)
  if(imported OR type MATCHES "INTERFACE_LIBRARY|UTILITY")
    message(FATAL_ERROR "ldscope_check: this project does not compile `${target}`")
  endif()

  set_property(TARGET "${target}" PROPERTY _LDSCOPE_CHECKED TRUE)
  list(TRANSFORM arg_DEVICES PREPEND "--device=")
  set(flags --quiet ${arg_DEVICES} ${LDSCOPE_FLAGS} ${arg_FLAGS})
  # ldscope looks for this file from the build folder upwards, which may miss it.
  set(config "${CMAKE_SOURCE_DIR}/ldscope.toml")
  set(recheck "")
  if(EXISTS "${config}" AND NOT flags MATCHES ";--(no-)?config")
    list(APPEND flags "--config=${config}")
    # A command that changes with the file makes every generator link and check again.
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${config}")
    file(SHA1 "${config}" digest)
    set(recheck COMMAND "${CMAKE_COMMAND}" -E true "${digest}")
  endif()

  if(NOT arg_NO_LAUNCHERS)
    _ldscope_launch("${target}" COMPILE COMPILER "${LDSCOPE_EXECUTABLE}" run ${flags} --)
    if(NOT type MATCHES "STATIC_LIBRARY|OBJECT_LIBRARY")
      _ldscope_launch("${target}" LINK LINKER "${LDSCOPE_EXECUTABLE}" run ${flags} --)
    endif()
  endif()

  # An object library has no file of its own; its code is checked in the targets that use it.
  if(NOT type STREQUAL "OBJECT_LIBRARY")
    _ldscope_after_link("${target}"
      "${LDSCOPE_EXECUTABLE}" check --build-step ${flags} "$<TARGET_FILE:${target}>" ${recheck})
  endif()
endfunction()

# Runs the command in the remaining arguments each time the target is linked.
function(_ldscope_after_link target)
  # A clean check stays silent, so the step after a link has no COMMENT.
  # cmake-lint: disable=C0113
  get_target_property(folder "${target}" BINARY_DIR)
  if(folder STREQUAL CMAKE_CURRENT_BINARY_DIR)
    add_custom_command(TARGET "${target}" POST_BUILD COMMAND ${ARGN}
      WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}" VERBATIM)
    return()
  endif()
  # CMake adds a step only to a target of the current folder, so another folder's gets a target.
  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/ldscope-${target}-$<CONFIG>.checked")
  add_custom_command(OUTPUT "${stamp}" COMMAND ${ARGN} COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
    DEPENDS "${target}" COMMENT "Checking ${target}" WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}" VERBATIM)
  get_property(is_excluded TARGET "${target}" PROPERTY EXCLUDE_FROM_ALL)
  while(folder AND NOT is_excluded)
    get_property(is_excluded DIRECTORY "${folder}" PROPERTY EXCLUDE_FROM_ALL)
    get_property(folder DIRECTORY "${folder}" PROPERTY PARENT_DIRECTORY)
  endwhile()
  add_custom_target("ldscope-${target}" ALL DEPENDS "${stamp}")
  if(is_excluded)
    set_property(TARGET "ldscope-${target}" PROPERTY EXCLUDE_FROM_ALL TRUE)
  endif()
endfunction()

# Puts the remaining arguments in front of the launchers that the target has for one step. In that
# order a cache such as ccache still sees the real compiler.
function(_ldscope_launch target step tool)
  get_property(rule TARGET "${target}" PROPERTY RULE_LAUNCH_${step})
  get_target_property(folder "${target}" BINARY_DIR)
  if(NOT rule)
    get_property(rule DIRECTORY "${folder}" PROPERTY RULE_LAUNCH_${step})
  endif()
  if(NOT rule)
    get_property(rule GLOBAL PROPERTY RULE_LAUNCH_${step})
  endif()
  # The build task of `ldscope init vscode` sets a launcher, which this one replaces.
  foreach(language C CXX HIP)
    get_property(others TARGET "${target}" PROPERTY ${language}_${tool}_LAUNCHER)
    if(others STREQUAL "ldscope;run;--quiet;--")
      set_property(TARGET "${target}" PROPERTY ${language}_${tool}_LAUNCHER "")
    endif()
  endforeach()

  # A rule launcher goes before all others. Until CMake 4.5 it is also the only one a HIP link has.
  if(rule OR (step STREQUAL "LINK" AND CMAKE_HIP_COMPILER_LOADED AND CMAKE_VERSION VERSION_LESS 4.5))
    list(JOIN ARGN "\" \"" words)
    set_property(TARGET "${target}" PROPERTY RULE_LAUNCH_${step} "\"${words}\" ${rule}")
    return()
  endif()
  foreach(language C CXX HIP)
    get_property(others TARGET "${target}" PROPERTY ${language}_${tool}_LAUNCHER)
    set_property(TARGET "${target}" PROPERTY ${language}_${tool}_LAUNCHER ${ARGN} ${others})
  endforeach()
endfunction()

cmake_policy(POP)
