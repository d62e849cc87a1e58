name: Task for the agent
description: Describe a change. The agent starts once a maintainer adds the agent-ready label.
body:
  - type: textarea
    id: goal
    attributes:
      label: Goal
      description: What should be different afterwards?
    validations:
      required: true
  - type: textarea
    id: success_criteria
    attributes:
      label: Success criteria
      description: What must be true for the work to be done, one to a line.
  - type: textarea
    id: constraints
    attributes:
      label: Constraints
      description: Rules that the work must follow, one to a line.
  - type: textarea
    id: forbidden_changes
    attributes:
      label: Forbidden changes
      description: Paths, folders or globs that must not change, one to a line.
  - type: textarea
    id: allowed_changes
    attributes:
      label: Allowed changes
      description: What would otherwise need approval, such as a migration or a file to delete.
  - type: dropdown
    id: task_type
    attributes:
      label: Task type
      description: A bugfix also needs the next field.
      options: [feature, bugfix, refactor, skill_creation, skill_optimize]
  - type: textarea
    id: bug_reproduction
    attributes:
      label: Bug reproduction
      description: The steps, what happens and what should happen.
  - type: textarea
    id: stories
    attributes:
      label: Stories
      description: Parts to build in order, one to a line.
  - type: input
    id: project_root
    attributes:
      label: Project root
      description: The folder of the project, if it is not the root of the repository.
  - type: input
    id: test_command
    attributes:
      label: Test command
      description: Only where the discovered command is wrong.
  - type: input
    id: coverage_target
    attributes:
      label: Coverage target
      description: Such as 80%.
