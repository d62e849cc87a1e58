# agent-action on GitLab. Save this as .gitlab-ci.yml, or include it from there. Set-up is in docs/gitlab.md.
#
# Every wake is a pipeline on the default branch. Keep your own jobs out of them with this as their first rule:
#   - if: $CI_PIPELINE_SOURCE =~ /^(trigger|api|schedule|pipeline)$/
#     when: never

agent:
  # The job needs Node, git and the project's own toolchain.
  image: node:24
  # The sandbox needs namespaces. GitLab.com's Linux runners allow them; for your own, see docs/gitlab.md.
  # tags: [privileged]
  stage: test # Any stage of yours will do
  needs: []
  inherit:
    default: false
  resource_group: agent # One run at a time
  interruptible: false
  timeout: 90m # A run saves its work and hands over after 50 minutes
  # Scope GITLAB_TOKEN and the model's key to this environment, and no other job gets them.
  environment:
    name: agent
    action: access
  variables:
    GIT_STRATEGY: none # The agent fetches for itself, and a checkout would leave the job's token on disk
    AGENT_CACHE_DIR: $CI_PROJECT_DIR/.agent-cache
  cache:
    key: agent-action
    paths: [.agent-cache] # Package downloads of the base commit, never anything that the model wrote
  rules:
    - if: $CI_COMMIT_BRANCH != $CI_DEFAULT_BRANCH
      when: never
    # The agent's own comments and edits start no runner. With `never` the trigger would fail for want of a job,
    # and GitLab disables a webhook that keeps failing.
    - if: $TRIGGER_PAYLOAD =~ /"note":"([^"]*\\n\\n)?(<|\\u003c)!-- agent-action:/
      when: manual
      allow_failure: true
    - if: $TRIGGER_PAYLOAD =~ /"user":\{[^}]*"username":"(project|group)_\d+_bot/ && $TRIGGER_PAYLOAD =~ /"object_kind":"(issue|merge_request)"/ && $TRIGGER_PAYLOAD =~ /"action":"(open|update)"/
      when: manual
      allow_failure: true
    # With a personal token the author does not identify the agent, so the kind of edit decides.
    # These start a runner: agent-ready is added, or removed during a task; agent-paused is added or removed.
    - if: >-
        $TRIGGER_PAYLOAD =~ /"current":\[\{([^}]|\},)*"title":"agent-ready"/i &&
        $TRIGGER_PAYLOAD !~ /"previous":\[\{([^}]|\},)*"title":"agent-ready"/i
    - if: >-
        $TRIGGER_PAYLOAD =~ /"previous":\[\{([^}]|\},)*"title":"agent-ready"/i &&
        $TRIGGER_PAYLOAD !~ /"current":\[\{([^}]|\},)*"title":"agent-ready"/i &&
        $TRIGGER_PAYLOAD =~ /"current":\[\{([^}]|\},)*"title":"agent:/i
    - if: >-
        $TRIGGER_PAYLOAD =~ /"current":\[\{([^}]|\},)*"title":"agent-paused"/i &&
        $TRIGGER_PAYLOAD !~ /"previous":\[\{([^}]|\},)*"title":"agent-paused"/i
    - if: >-
        $TRIGGER_PAYLOAD =~ /"previous":\[\{([^}]|\},)*"title":"agent-paused"/i &&
        $TRIGGER_PAYLOAD !~ /"current":\[\{([^}]|\},)*"title":"agent-paused"/i
    # So do a new target branch, requested changes, and a push of a commit that the agent did not write.
    - if: >-
        $TRIGGER_PAYLOAD =~ /"target_branch":\{"previous"|"current":\[\{([^}]|\},)*"state":"requested_changes"/
    - if: >-
        $TRIGGER_PAYLOAD =~ /"oldrev":"/ &&
        $TRIGGER_PAYLOAD !~ /"message":"(Merge branch 'base' at |([^"\\]|\\.)*\\nAgent-Iteration: )/
    # These do not: any other edit of the agent's merge request, its own push to another, and any other change of labels alone.
    - if: $TRIGGER_PAYLOAD =~ /"oldrev":"/
      when: manual
      allow_failure: true
    - if: >-
        $TRIGGER_PAYLOAD =~ /"object_kind":"merge_request"/ &&
        $TRIGGER_PAYLOAD =~ /"source_branch":"agent\/issue-/ &&
        $TRIGGER_PAYLOAD =~ /"action":"(open|update)"/
      when: manual
      allow_failure: true
    - if: >-
        $TRIGGER_PAYLOAD =~ /"labels":\{"previous"/ &&
        $TRIGGER_PAYLOAD =~ /"action":"update"/ &&
        $TRIGGER_PAYLOAD !~ /"(title|description|confidential|state_id)":\{"previous"/
      when: manual
      allow_failure: true
    # The webhook, the agent itself, the schedule, the job below, and "New pipeline"
    - if: $CI_PIPELINE_SOURCE =~ /^(trigger|api|schedule|pipeline|web)$/
  script:
    - apt-get update -qq && apt-get install -qq -y bubblewrap socat > /dev/null
    - npm install --global --allow-remote=root https://github.com/org/agent-action/archive/refs/tags/v1.tar.gz
    - agent-action step

# A webhook cannot report a finished pipeline to a trigger, so the agent's branches do it themselves. GitLab drops a
# `trigger:` job aimed at its own project, so this calls the API with the token that every job has. It gets no secret.
wake-agent:
  stage: .post
  image: buildpack-deps:curl
  inherit:
    default: false
    variables: false
  variables:
    GIT_STRATEGY: none
  dependencies: []
  allow_failure: true
  rules:
    - if: $CI_COMMIT_REF_NAME =~ /^agent\/issue-/
      when: always
    # The agent's commits on a merge request that it took on
    - if: >-
        $CI_COMMIT_REF_NAME != $CI_DEFAULT_BRANCH &&
        $CI_COMMIT_MESSAGE =~ /Agent-Iteration: |^Merge branch 'base' at /
      when: always
  script:
    - >-
      curl --fail --silent --show-error --retry 3 --output /dev/null
      --data-urlencode "token=$CI_JOB_TOKEN" --data-urlencode "ref=$CI_DEFAULT_BRANCH"
      "$CI_API_V4_URL/projects/$CI_PROJECT_ID/trigger/pipeline"
