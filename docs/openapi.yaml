components:
  schemas:
    Act:
      additionalProperties: false
      properties:
        action:
          type: string
        agent:
          description: Empty for the admin.
          type: string
        at:
          format: date-time
          type:
            - string
            - "null"
        detail:
          description: Ids and counts, never remembered text.
          type: string
        id:
          type: string
      required:
        - id
        - at
        - agent
        - action
        - detail
      type: object
    ActsReply:
      additionalProperties: false
      properties:
        acts:
          items:
            $ref: "#/components/schemas/Act"
          type:
            - array
            - "null"
        next:
          description: The cursor of the next page, or null after the last.
          type:
            - string
            - "null"
      required:
        - acts
        - next
      type: object
    Address:
      additionalProperties: false
      properties:
        key:
          type: string
        path:
          description: Labels, each compared whole.
          items:
            type: string
          type:
            - array
            - "null"
      required:
        - path
      type: object
    Advice:
      additionalProperties: false
      properties:
        agent:
          description: The best agent that has 2 tries and over 50% success, or null.
          type:
            - string
            - "null"
        agents:
          items:
            $ref: "#/components/schemas/Profile"
          type:
            - array
            - "null"
        degraded:
          description: "The parts that could not be used: vectors, graph or embedder. Nothing is lost, and they catch up."
          items:
            type: string
          type:
            - array
            - "null"
        similar_to:
          description: Set when the task type is unknown, and the advice is for this close one.
          type: string
        strategies:
          description: Those with 3 tries and 70% success.
          items:
            $ref: "#/components/schemas/Strategy"
          type:
            - array
            - "null"
      required:
        - agent
        - agents
        - strategies
      type: object
    Agent:
      additionalProperties: false
      properties:
        id:
          type: string
        role:
          type: string
        teams:
          items:
            type: string
          type:
            - array
            - "null"
        user:
          description: The only user for whom its key acts, if it is bound to one.
          type: string
      required:
        - id
        - teams
        - role
      type: object
    AgentReply:
      additionalProperties: false
      properties:
        id:
          type: string
        key:
          type: string
        role:
          type: string
        teams:
          items:
            type: string
          type:
            - array
            - "null"
        user:
          description: The only user for whom its key acts, if it is bound to one.
          type: string
      required:
        - key
        - id
        - teams
        - role
      type: object
    AgentRequest:
      additionalProperties: false
      properties:
        agent:
          description: Who acts. An agent's key fixes it; the admin may name any.
          type: string
        id:
          type: string
        request_id:
          description: A repeat with the same id changes nothing and gets the first reply.
          type: string
        role:
          enum:
            - reader
            - writer
            - curator
          type: string
        space:
          description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          type: string
        teams:
          items:
            type: string
          type:
            - array
            - "null"
        user:
          description: Whose memory. A read sees this user's memories and those with no user.
          type: string
      required:
        - id
      type: object
    AgentsReply:
      additionalProperties: false
      properties:
        agents:
          items:
            $ref: "#/components/schemas/Agent"
          type:
            - array
            - "null"
        next:
          description: The cursor of the next page, or null after the last.
          type:
            - string
            - "null"
      required:
        - agents
        - next
      type: object
    Backlog:
      additionalProperties: false
      properties:
        failed:
          format: int64
          type: integer
        pending:
          format: int64
          type: integer
      required:
        - pending
        - failed
      type: object
    Belief:
      additionalProperties: false
      properties:
        attribute:
          type: string
        subject:
          type: string
        value:
          type: string
      required:
        - subject
        - attribute
        - value
      type: object
    Board:
      additionalProperties: false
      properties:
        actions:
          description: The newest 100.
          items:
            $ref: "#/components/schemas/BoardEntry"
          type:
            - array
            - "null"
        goals:
          items:
            $ref: "#/components/schemas/BoardEntry"
          type:
            - array
            - "null"
        observations:
          description: Each agent's latest.
          items:
            $ref: "#/components/schemas/BoardEntry"
          type:
            - array
            - "null"
        subtasks:
          items:
            $ref: "#/components/schemas/BoardEntry"
          type:
            - array
            - "null"
        team:
          type: string
      required:
        - team
        - goals
        - subtasks
        - observations
        - actions
      type: object
    BoardEntry:
      additionalProperties: false
      properties:
        agent:
          description: Who wrote it, or for a subtask who is to do it.
          type: string
        at:
          format: date-time
          type:
            - string
            - "null"
        id:
          type: string
        text:
          type: string
      required:
        - id
        - agent
        - text
        - at
      type: object
    Caller:
      additionalProperties: false
      properties:
        agent:
          description: Who acts. An agent's key fixes it; the admin may name any.
          type: string
        request_id:
          description: A repeat with the same id changes nothing and gets the first reply.
          type: string
        space:
          description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          type: string
        user:
          description: Whose memory. A read sees this user's memories and those with no user.
          type: string
      type: object
    ChoreFailure:
      additionalProperties: false
      properties:
        cause:
          type: string
        space:
          type: string
        step:
          type: string
      required:
        - step
        - cause
      type: object
    ConsolidateReport:
      additionalProperties: false
      properties:
        counts:
          additionalProperties:
            format: int64
            type: integer
          type: object
        failed:
          description: How many steps were given up. The next consolidation tries them again.
          format: int64
          type: integer
        failures:
          description: The first 20 of them.
          items:
            $ref: "#/components/schemas/ChoreFailure"
          type:
            - array
            - "null"
        spaces:
          description: How many were visited.
          format: int64
          type: integer
      required:
        - spaces
        - failed
        - counts
      type: object
    ContextReply:
      additionalProperties: false
      properties:
        cut:
          description: Something relevant was shortened or left out.
          type: boolean
        degraded:
          description: "The parts that could not be used: vectors, graph or embedder. Nothing is lost, and they catch up."
          items:
            type: string
          type:
            - array
            - "null"
        fresh:
          description: Corrections, the team's board, what the query recalled, and the newest turns.
          type: string
        receipt:
          type: string
        stable:
          description: Rules, then notes. Between reflections and changes of rule it only grows at its end, so it can be cached.
          type: string
        tokens:
          format: int64
          type: integer
      required:
        - receipt
        - stable
        - fresh
        - tokens
        - cut
      type: object
    ContextRequest:
      additionalProperties: false
      properties:
        agent:
          description: Who acts. An agent's key fixes it; the admin may name any.
          type: string
        budget:
          description: The most o200k_base tokens that stable and fresh may take together.
          format: int64
          maximum: 10000000
          minimum: 1
          type: integer
        conditions:
          additionalProperties:
            type: string
          description: Matched against each memory's scope.when.
          type: object
        now:
          description: Anchors ages, and words such as "last week" in the query.
          format: date-time
          type:
            - string
            - "null"
        query:
          description: What to recall from all of memory.
          type: string
        request_id:
          description: A repeat with the same id changes nothing and gets the first reply.
          type: string
        session:
          description: The reader's own run, so that parallel runs of one agent are each corrected.
          type: string
        space:
          description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          type: string
        user:
          description: Whose memory. A read sees this user's memories and those with no user.
          type: string
      required:
        - budget
      type: object
    Correction:
      additionalProperties: false
      properties:
        now:
          $ref: "#/components/schemas/Fact"
        was:
          description: The old fact or the belief, as text. It is […] if that has been forgotten.
          type: string
      required:
        - was
        - now
      type: object
    Dispute:
      additionalProperties: false
      properties:
        attribute:
          type: string
        subject:
          type: string
        values:
          items:
            $ref: "#/components/schemas/Position"
          type:
            - array
            - "null"
      required:
        - subject
        - attribute
        - values
      type: object
    DisputesReply:
      additionalProperties: false
      properties:
        disputes:
          items:
            $ref: "#/components/schemas/Dispute"
          type:
            - array
            - "null"
      required:
        - disputes
      type: object
    Document:
      additionalProperties: false
      properties:
        author:
          type: string
        created_at:
          format: date-time
          type:
            - string
            - "null"
        data:
          contentEncoding: base64
          description: Bytes, which are not masked.
          type: string
        expires_at:
          format: date-time
          type:
            - string
            - "null"
        index:
          description: The texts that a query is compared with.
          items:
            type: string
          type:
            - array
            - "null"
        key:
          type: string
        links:
          description: Documents of the same shelf to return with this one. No key means all that have the path.
          items:
            $ref: "#/components/schemas/Address"
          type:
            - array
            - "null"
        path:
          description: Labels, each compared whole.
          items:
            type: string
          type:
            - array
            - "null"
        scope:
          $ref: "#/components/schemas/Scope"
        score:
          description: The best cosine between the query and its index texts.
          format: double
          type: number
        session:
          description: Forgetting this session erases the document.
          type: string
        ttl:
          description: Seconds for which it lasts after a write, or a read that refreshes it. For ever by default.
          format: double
          type: number
        updated_at:
          format: date-time
          type:
            - string
            - "null"
        value:
          description: JSON, which filters can match. Credentials in its strings are masked.
      required:
        - author
        - scope
        - created_at
        - updated_at
        - path
      type: object
    Done:
      additionalProperties: false
      type: object
    EntitiesReply:
      additionalProperties: false
      properties:
        degraded:
          description: "The parts that could not be used: vectors, graph or embedder. Nothing is lost, and they catch up."
          items:
            type: string
          type:
            - array
            - "null"
        entities:
          items:
            $ref: "#/components/schemas/Entity"
          type:
            - array
            - "null"
        links:
          items:
            $ref: "#/components/schemas/Link"
          type:
            - array
            - "null"
      required:
        - entities
        - links
      type: object
    Entity:
      additionalProperties: false
      properties:
        aliases:
          items:
            type: string
          type:
            - array
            - "null"
        facts:
          description: How many current facts name it.
          format: int64
          type: integer
        id:
          type: string
        kind:
          type: string
        name:
          type: string
      required:
        - id
        - name
        - facts
      type: object
    ExcerptReply:
      additionalProperties: false
      properties:
        earlier:
          description: The id of the turn before these, if there is one.
          type: string
        later:
          description: The id of the turn after these, if there is one.
          type: string
        session:
          $ref: "#/components/schemas/Session"
        turns:
          items:
            $ref: "#/components/schemas/StatingTurn"
          type:
            - array
            - "null"
      required:
        - session
        - turns
      type: object
    ExportEnd:
      additionalProperties: false
      properties:
        records:
          format: int64
          type: integer
      required:
        - records
      type: object
    ExportHeader:
      additionalProperties: false
      properties:
        at:
          format: date-time
          type:
            - string
            - "null"
        format:
          format: int64
          type: integer
        space:
          type: string
      required:
        - format
        - space
        - at
      type: object
    ExportedAgent:
      additionalProperties: false
      properties:
        id:
          type: string
        key_hash:
          type: string
        role:
          type: string
        teams:
          items:
            type: string
          type:
            - array
            - "null"
        user:
          description: The only user for whom its key acts, if it is bound to one.
          type: string
      required:
        - key_hash
        - id
        - teams
        - role
      type: object
    ExportedAnnex:
      additionalProperties: false
      properties:
        data: {}
        kind:
          type: string
      required:
        - kind
        - data
      type: object
    ExportedEvent:
      additionalProperties: false
      properties:
        kind:
          type: string
        other:
          type: string
        reason:
          type: string
        recorded_at:
          format: date-time
          type:
            - string
            - "null"
        target:
          type: string
      required:
        - kind
        - target
        - reason
        - recorded_at
      type: object
    ExportedStatement:
      additionalProperties: false
      properties:
        attribute:
          type: string
        author:
          description: The agent that wrote it; empty for the admin.
          type: string
        entities:
          items:
            $ref: "#/components/schemas/NamedEntity"
          type:
            - array
            - "null"
        forgotten:
          type: boolean
        happened_at:
          format: date-time
          type:
            - string
            - "null"
        id:
          type: string
        keyed:
          type: boolean
        kind:
          enum:
            - fact
            - rule
            - turn
            - note
          type: string
        recorded_at:
          format: date-time
          type:
            - string
            - "null"
        review:
          type: boolean
        same_as:
          type: string
        scope:
          $ref: "#/components/schemas/Scope"
        sense:
          type: string
        slot_of:
          type: string
        source:
          $ref: "#/components/schemas/Source"
        span:
          items:
            format: int64
            type: integer
          maxItems: 2
          minItems: 2
          type:
            - array
            - "null"
        subject:
          type: string
        text:
          type: string
        valid_from:
          format: date-time
          type:
            - string
            - "null"
        value:
          type: string
      required:
        - valid_from
        - recorded_at
        - id
        - kind
        - text
        - author
        - scope
      type: object
    ExportedTurn:
      additionalProperties: false
      properties:
        at:
          format: date-time
          type:
            - string
            - "null"
        author:
          type: string
        id:
          type: string
        name:
          type: string
        recorded_at:
          format: date-time
          type:
            - string
            - "null"
        role:
          type: string
        scope:
          $ref: "#/components/schemas/Scope"
        session:
          type: string
        text:
          type: string
        unread:
          type: boolean
      required:
        - id
        - session
        - role
        - text
        - at
        - recorded_at
        - author
        - scope
      type: object
    Fact:
      additionalProperties: false
      properties:
        attribute:
          type: string
        author:
          description: The agent that wrote it; empty for the admin.
          type: string
        happened_at:
          description: The date that the text mentions, if any.
          format: date-time
          type:
            - string
            - "null"
        id:
          type: string
        kind:
          enum:
            - fact
            - rule
            - turn
            - note
          type: string
        reason:
          description: Why it ended or is disputed.
          type: string
        recorded_at:
          format: date-time
          type:
            - string
            - "null"
        replaced_by:
          type:
            - string
            - "null"
        replaces:
          items:
            type: string
          type:
            - array
            - "null"
        scope:
          $ref: "#/components/schemas/Scope"
        sources:
          items:
            $ref: "#/components/schemas/Source"
          type:
            - array
            - "null"
        status:
          enum:
            - current
            - replaced
            - disputed
            - upcoming
          type: string
        subject:
          type: string
        text:
          type: string
        valid_from:
          description: When it was said, or the date that the text gives for the change.
          format: date-time
          type:
            - string
            - "null"
        valid_to:
          format: date-time
          type:
            - string
            - "null"
        value:
          type: string
      required:
        - id
        - kind
        - text
        - author
        - scope
        - subject
        - attribute
        - value
        - status
        - valid_from
        - valid_to
        - happened_at
        - recorded_at
        - sources
        - replaces
        - replaced_by
      type: object
    FactHistory:
      additionalProperties: false
      properties:
        attribute:
          type: string
        author:
          description: The agent that wrote it; empty for the admin.
          type: string
        happened_at:
          description: The date that the text mentions, if any.
          format: date-time
          type:
            - string
            - "null"
        history:
          description: Every value of the same thing, this one included, oldest first.
          items:
            $ref: "#/components/schemas/Fact"
          type:
            - array
            - "null"
        id:
          type: string
        kind:
          enum:
            - fact
            - rule
            - turn
            - note
          type: string
        reason:
          description: Why it ended or is disputed.
          type: string
        recorded_at:
          format: date-time
          type:
            - string
            - "null"
        replaced_by:
          type:
            - string
            - "null"
        replaces:
          items:
            type: string
          type:
            - array
            - "null"
        scope:
          $ref: "#/components/schemas/Scope"
        sources:
          items:
            $ref: "#/components/schemas/Source"
          type:
            - array
            - "null"
        status:
          enum:
            - current
            - replaced
            - disputed
            - upcoming
          type: string
        subject:
          type: string
        text:
          type: string
        valid_from:
          description: When it was said, or the date that the text gives for the change.
          format: date-time
          type:
            - string
            - "null"
        valid_to:
          format: date-time
          type:
            - string
            - "null"
        value:
          type: string
      required:
        - history
        - id
        - kind
        - text
        - author
        - scope
        - subject
        - attribute
        - value
        - status
        - valid_from
        - valid_to
        - happened_at
        - recorded_at
        - sources
        - replaces
        - replaced_by
      type: object
    FactsReply:
      additionalProperties: false
      properties:
        facts:
          items:
            $ref: "#/components/schemas/Fact"
          type:
            - array
            - "null"
        next:
          description: The cursor of the next page, or null after the last.
          type:
            - string
            - "null"
      required:
        - facts
        - next
      type: object
    Failure:
      additionalProperties: false
      properties:
        cause:
          type: string
        items:
          format: int64
          type: integer
        retrying:
          description: Whether lore tries again unaided. Otherwise it waits for a retry or for the night.
          type: boolean
        step:
          type: string
      required:
        - step
        - cause
        - items
        - retrying
      type: object
    ForgetReply:
      additionalProperties: false
      properties:
        facts:
          format: int64
          type: integer
        turns:
          description: Turns erased, or with the words of a fact blanked.
          format: int64
          type: integer
      required:
        - turns
        - facts
      type: object
    ForgetRequest:
      additionalProperties: false
      properties:
        agent:
          description: Who acts. An agent's key fixes it; the admin may name any.
          type: string
        dry_run:
          description: Only count what would go.
          type: boolean
        facts:
          items:
            type: string
          type:
            - array
            - "null"
        request_id:
          description: A repeat with the same id changes nothing and gets the first reply.
          type: string
        session:
          type: string
        space:
          description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          type: string
        user:
          description: Whose memory. A read sees this user's memories and those with no user.
          type: string
        what:
          description: The argument of the same name is required.
          enum:
            - facts
            - session
            - user
            - space
          type: string
      required:
        - what
      type: object
    Health:
      additionalProperties: false
      properties:
        status:
          type: string
      required:
        - status
      type: object
    Hit:
      additionalProperties: false
      properties:
        at:
          format: date-time
          type:
            - string
            - "null"
        attribute:
          type: string
        author:
          description: The agent that wrote it; empty for the admin.
          type: string
        happened_at:
          description: The date that the text mentions, if any.
          format: date-time
          type:
            - string
            - "null"
        id:
          type: string
        kind:
          enum:
            - fact
            - rule
            - turn
            - note
          type: string
        name:
          type: string
        outdated:
          description: Something that it states has been replaced.
          type: boolean
        reason:
          description: Why it ended or is disputed.
          type: string
        recorded_at:
          format: date-time
          type:
            - string
            - "null"
        replaced_by:
          type:
            - string
            - "null"
        replaces:
          items:
            type: string
          type:
            - array
            - "null"
        role:
          type: string
        scope:
          $ref: "#/components/schemas/Scope"
        score:
          description: 0 to 1, comparable between queries. Below 0.3 is probably irrelevant.
          format: double
          type: number
        session:
          type: string
        sources:
          items:
            $ref: "#/components/schemas/Source"
          type:
            - array
            - "null"
        status:
          enum:
            - current
            - replaced
            - disputed
            - upcoming
          type: string
        subject:
          type: string
        text:
          type: string
        valid_from:
          description: When it was said, or the date that the text gives for the change.
          format: date-time
          type:
            - string
            - "null"
        valid_to:
          format: date-time
          type:
            - string
            - "null"
        value:
          type: string
        why:
          type: string
      required:
        - id
        - kind
        - text
        - author
        - scope
        - score
        - at
        - why
      type: object
    Identity:
      additionalProperties: false
      properties:
        id:
          type: string
        role:
          type: string
        space:
          type: string
        teams:
          items:
            type: string
          type:
            - array
            - "null"
        user:
          description: The only user for whom its key acts, if it is bound to one.
          type: string
      required:
        - space
        - id
        - teams
        - role
      type: object
    ImportFactsRequest:
      additionalProperties: false
      properties:
        agent:
          description: Who acts. An agent's key fixes it; the admin may name any.
          type: string
        at:
          description: Dates the facts that have no date. A change of it alone states nothing again.
          format: date-time
          type:
            - string
            - "null"
        facts:
          items:
            $ref: "#/components/schemas/ImportedFact"
          type:
            - array
            - "null"
        prune:
          description: "The whole file has now been sent: retire the facts that only its earlier versions had."
          type: boolean
        request_id:
          description: A repeat with the same id changes nothing and gets the first reply.
          type: string
        revive:
          description: Also state the facts that have been forgotten.
          type: boolean
        scope:
          $ref: "#/components/schemas/Scope"
        source:
          description: Names the file, the same from one import to the next.
          type: string
        space:
          description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          type: string
        user:
          description: Whose memory. A read sees this user's memories and those with no user.
          type: string
        version:
          description: Differs whenever the file's content does.
          type: string
      required:
        - source
        - version
        - facts
      type: object
    ImportReply:
      additionalProperties: false
      properties:
        duplicates:
          format: int64
          type: integer
        forgotten:
          description: Those left out because they have been forgotten here.
          format: int64
          type: integer
        retired:
          description: The facts that prune ended.
          format: int64
          type: integer
        stored:
          format: int64
          type: integer
      required:
        - stored
        - duplicates
        - forgotten
      type: object
    ImportRequest:
      additionalProperties: false
      properties:
        agent:
          description: Who acts. An agent's key fixes it; the admin may name any.
          type: string
        records:
          items:
            $ref: "#/components/schemas/Record"
          type:
            - array
            - "null"
        request_id:
          description: A repeat with the same id changes nothing and gets the first reply.
          type: string
        space:
          description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          type: string
        user:
          description: Whose memory. A read sees this user's memories and those with no user.
          type: string
      required:
        - records
      type: object
    ImportedFact:
      additionalProperties: false
      properties:
        at:
          description: Since when it holds. Now by default.
          format: date-time
          type:
            - string
            - "null"
        attribute:
          type: string
        id:
          description: Stands for what it says. Once it is forgotten, no import of that id into the memory states it again.
          type: string
        kind:
          enum:
            - fact
            - rule
          type: string
        repeat:
          description: Tells apart the equal facts of one file.
          format: int64
          type: integer
        replaces:
          description: The ids of facts that this one ends.
          items:
            type: string
          type:
            - array
            - "null"
        subject:
          description: With attribute, a key for what has one value at a time.
          type: string
        text:
          type: string
        value:
          type: string
      required:
        - id
        - text
      type: object
    Link:
      additionalProperties: false
      properties:
        attribute:
          type: string
        fact:
          type: string
        from:
          type: string
        to:
          type: string
        valid_from:
          format: date-time
          type:
            - string
            - "null"
        valid_to:
          format: date-time
          type:
            - string
            - "null"
      required:
        - from
        - to
        - fact
        - valid_from
        - valid_to
      type: object
    Member:
      additionalProperties: false
      properties:
        divergence:
          description: The largest cosine distance between its summary and a teammate's.
          format: double
          type: number
        id:
          type: string
        stale:
          description: Of the 100 runs that read last. An agent learns only of its own.
          items:
            $ref: "#/components/schemas/StaleRun"
          type:
            - array
            - "null"
        summary:
          type: string
        summary_at:
          format: date-time
          type:
            - string
            - "null"
      required:
        - id
        - summary_at
        - divergence
      type: object
    NamedEntity:
      additionalProperties: false
      properties:
        kind:
          type: string
        name:
          type: string
      required:
        - name
      type: object
    NewDocument:
      additionalProperties: false
      properties:
        data:
          contentEncoding: base64
          description: Bytes, which are not masked.
          type: string
        if_absent:
          description: Keep the document that has this address, if there is one.
          type: boolean
        index:
          description: The texts that a query is compared with.
          items:
            type: string
          type:
            - array
            - "null"
        key:
          type: string
        links:
          description: Documents of the same shelf to return with this one. No key means all that have the path.
          items:
            $ref: "#/components/schemas/Address"
          type:
            - array
            - "null"
        path:
          description: Labels, each compared whole.
          items:
            type: string
          type:
            - array
            - "null"
        session:
          description: Forgetting this session erases the document.
          type: string
        ttl:
          description: Seconds for which it lasts after a write, or a read that refreshes it. For ever by default.
          format: double
          type: number
        value:
          description: JSON, which filters can match. Credentials in its strings are masked.
      required:
        - path
      type: object
    NewFact:
      additionalProperties: false
      properties:
        at:
          description: Since when it holds. Now by default.
          format: date-time
          type:
            - string
            - "null"
        attribute:
          type: string
        kind:
          enum:
            - fact
            - rule
          type: string
        replaces:
          description: The ids of facts that this one ends.
          items:
            type: string
          type:
            - array
            - "null"
        subject:
          description: With attribute, a key for what has one value at a time.
          type: string
        text:
          type: string
        value:
          type: string
      required:
        - text
      type: object
    NewTurn:
      additionalProperties: false
      properties:
        at:
          description: When it was said. Now by default.
          format: date-time
          type:
            - string
            - "null"
        id:
          description: Unique in the session. Sending it again with the same text is a duplicate; with other text, a conflict.
          type: string
        name:
          description: The speaker or tool.
          type: string
        role:
          enum:
            - user
            - assistant
            - tool
            - system
          type: string
        text:
          type: string
      required:
        - role
        - text
      type: object
    Nightly:
      additionalProperties: false
      properties:
        last_at:
          description: When the last run began, or null before the first.
          format: date-time
          type:
            - string
            - "null"
        next_at:
          format: date-time
          type:
            - string
            - "null"
        paused:
          type: boolean
        problem:
          description: Why the last run ended with no report, if it did.
          type: string
        report:
          $ref: "#/components/schemas/ConsolidateReport"
          description: The last run's, once it has finished and for as long as Temporal keeps it.
        running:
          type: boolean
      required:
        - paused
        - next_at
        - last_at
        - running
      type: object
    Note:
      additionalProperties: false
      properties:
        at:
          description: When the first of them was said.
          format: date-time
          type:
            - string
            - "null"
        author:
          description: The agent that wrote it; empty for the admin.
          type: string
        first_turn:
          description: The id of the first turn that it covers.
          type: string
        generation:
          description: 0 from the Observer, and one more with each reflection.
          format: int64
          type: integer
        id:
          type: string
        kind:
          enum:
            - fact
            - rule
            - turn
            - note
          type: string
        last_turn:
          type: string
        priority:
          format: int64
          type: integer
        recorded_at:
          format: date-time
          type:
            - string
            - "null"
        scope:
          $ref: "#/components/schemas/Scope"
        session:
          type: string
        text:
          type: string
        tokens:
          description: Its own size, estimated likewise.
          format: int64
          type: integer
        turn_tokens:
          description: An estimate of their size.
          format: int64
          type: integer
        turns:
          description: How many it covers.
          format: int64
          type: integer
      required:
        - session
        - first_turn
        - last_turn
        - turns
        - turn_tokens
        - tokens
        - at
        - priority
        - generation
        - recorded_at
        - id
        - kind
        - text
        - author
        - scope
      type: object
    NotesReply:
      additionalProperties: false
      properties:
        next:
          description: The cursor of the next page, or null after the last.
          type:
            - string
            - "null"
        notes:
          items:
            $ref: "#/components/schemas/Note"
          type:
            - array
            - "null"
      required:
        - notes
        - next
      type: object
    OutcomeReply:
      additionalProperties: false
      properties:
        id:
          type: string
        weighed:
          format: int64
          type: integer
      required:
        - id
        - weighed
      type: object
    OutcomeRequest:
      additionalProperties: false
      properties:
        agent:
          description: Who acts. An agent's key fixes it; the admin may name any.
          type: string
        receipt:
          description: One of the agent's own reads. What that showed gains weight on success, and loses it on failure.
          type: string
        request_id:
          description: A repeat with the same id changes nothing and gets the first reply.
          type: string
        session:
          description: Forgetting this session also takes the outcome.
          type: string
        space:
          description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          type: string
        steps:
          description: What was done, in order. Equal lists are one strategy.
          items:
            type: string
          type:
            - array
            - "null"
        success:
          type:
            - boolean
            - "null"
        task_type:
          description: Compared without case.
          type: string
        user:
          description: Whose memory. A read sees this user's memories and those with no user.
          type: string
        with:
          description: The agents that it worked with.
          items:
            type: string
          type:
            - array
            - "null"
      required:
        - task_type
        - steps
        - success
      type: object
    Part:
      additionalProperties: false
      properties:
        backend:
          type: string
        name:
          type: string
        problem:
          description: Why it cannot be used, if it cannot.
          type: string
      required:
        - name
        - backend
      type: object
    Passage:
      additionalProperties: false
      properties:
        at:
          format: date-time
          type:
            - string
            - "null"
        id:
          description: The turn's.
          type: string
        name:
          type: string
        outdated:
          description: Something that it states has been replaced.
          type: boolean
        role:
          type: string
        session:
          type: string
        text:
          type: string
      required:
        - id
        - text
        - at
        - session
        - role
        - name
        - outdated
      type: object
    PathsReply:
      additionalProperties: false
      properties:
        paths:
          items:
            items:
              type: string
            type:
              - array
              - "null"
          type:
            - array
            - "null"
      required:
        - paths
      type: object
    PathsRequest:
      additionalProperties: false
      properties:
        agent:
          description: Who acts. An agent's key fixes it; the admin may name any.
          type: string
        conditions:
          additionalProperties:
            type: string
          description: Matched against each memory's scope.when.
          type: object
        depth:
          description: Cut each path to this many labels.
          format: int64
          type: integer
        limit:
          description: 100 by default.
          format: int64
          maximum: 1000
          minimum: 1
          type: integer
        offset:
          format: int64
          type: integer
        path:
          items:
            type: string
          type:
            - array
            - "null"
        request_id:
          description: A repeat with the same id changes nothing and gets the first reply.
          type: string
        session:
          description: The reader's own run, so that parallel runs of one agent are each corrected.
          type: string
        shelf:
          enum:
            - store
            - checkpoints
            - annotations
          type: string
        space:
          description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          type: string
        suffix:
          items:
            type: string
          type:
            - array
            - "null"
        user:
          description: Whose memory. A read sees this user's memories and those with no user.
          type: string
      required:
        - shelf
      type: object
    PoliciesReply:
      additionalProperties: false
      properties:
        policies:
          items:
            $ref: "#/components/schemas/Policy"
          type:
            - array
            - "null"
      required:
        - policies
      type: object
    Policy:
      additionalProperties: false
      properties:
        activity:
          description: "For activity: its name. It takes a Clash and returns a Ruling."
          type: string
        attribute:
          type: string
        conflict:
          enum:
            - newest
            - all
            - review
            - activity
          type: string
        task_queue:
          description: "For activity: where your worker listens."
          type: string
      required:
        - attribute
        - conflict
      type: object
    PolicyRequest:
      additionalProperties: false
      properties:
        activity:
          description: "For activity: its name. It takes a Clash and returns a Ruling."
          type: string
        agent:
          description: Who acts. An agent's key fixes it; the admin may name any.
          type: string
        attribute:
          type: string
        conflict:
          enum:
            - newest
            - all
            - review
            - activity
          type: string
        request_id:
          description: A repeat with the same id changes nothing and gets the first reply.
          type: string
        space:
          description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          type: string
        task_queue:
          description: "For activity: where your worker listens."
          type: string
        user:
          description: Whose memory. A read sees this user's memories and those with no user.
          type: string
      required:
        - attribute
        - conflict
      type: object
    Position:
      additionalProperties: false
      properties:
        agent:
          type: string
        value:
          type: string
      required:
        - agent
        - value
      type: object
    PostRequest:
      additionalProperties: false
      properties:
        action:
          type: string
        agent:
          description: Who acts. An agent's key fixes it; the admin may name any.
          type: string
        done:
          description: The id of a goal or subtask to take off the board.
          type: string
        goal:
          type: string
        observation:
          description: It takes the place of the agent's last.
          type: string
        request_id:
          description: A repeat with the same id changes nothing and gets the first reply.
          type: string
        session:
          description: Forgetting this session also takes the entry.
          type: string
        space:
          description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          type: string
        subtask:
          $ref: "#/components/schemas/Subtask"
        team:
          description: The caller's first by default.
          type: string
        user:
          description: Whose memory. A read sees this user's memories and those with no user.
          type: string
      type: object
    Problem:
      additionalProperties: false
      properties:
        detail:
          description: The cause.
          type: string
        status:
          format: int64
          type: integer
        title:
          type: string
      required:
        - title
        - status
        - detail
      type: object
    Profile:
      additionalProperties: false
      properties:
        id:
          type: string
        successes:
          format: int64
          type: integer
        tries:
          format: int64
          type: integer
        with:
          description: How it does beside each agent that it has worked with.
          items:
            $ref: "#/components/schemas/Profile"
          type:
            - array
            - "null"
      required:
        - id
        - tries
        - successes
      type: object
    ReadDocumentsReply:
      additionalProperties: false
      properties:
        documents:
          items:
            $ref: "#/components/schemas/Document"
          type:
            - array
            - "null"
        linked:
          description: What their links name, each once.
          items:
            $ref: "#/components/schemas/Document"
          type:
            - array
            - "null"
        receipt:
          type: string
      required:
        - documents
        - linked
      type: object
    ReadDocumentsRequest:
      additionalProperties: false
      properties:
        agent:
          description: Who acts. An agent's key fixes it; the admin may name any.
          type: string
        before:
          description: "With descending: only keys that sort before this."
          type: string
        below:
          description: Also those whose path begins with the path.
          type: boolean
        conditions:
          additionalProperties:
            type: string
          description: Matched against each memory's scope.when.
          type: object
        descending:
          description: Order by key, greatest first.
          type: boolean
        filter:
          description: "Fields that the value must have: equal, or by $eq, $ne, $gt, $gte, $lt and $lte."
        keys:
          description: Only the documents that have the path and one of these keys.
          items:
            type: string
          type:
            - array
            - "null"
        limit:
          description: 100 by default.
          format: int64
          maximum: 1000
          minimum: 1
          type: integer
        offset:
          format: int64
          type: integer
        path:
          items:
            type: string
          type:
            - array
            - "null"
        query:
          description: Order by nearness in meaning. Documents with no index texts come last.
          type: string
        refresh:
          description: Start the ttl of each returned document again.
          type: boolean
        request_id:
          description: A repeat with the same id changes nothing and gets the first reply.
          type: string
        session:
          description: The reader's own run, so that parallel runs of one agent are each corrected.
          type: string
        shelf:
          enum:
            - store
            - checkpoints
            - annotations
          type: string
        space:
          description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          type: string
        user:
          description: Whose memory. A read sees this user's memories and those with no user.
          type: string
      required:
        - shelf
      type: object
    ReadersReply:
      additionalProperties: false
      properties:
        readers:
          items:
            $ref: "#/components/schemas/Showing"
          type:
            - array
            - "null"
      required:
        - readers
      type: object
    RecallReply:
      additionalProperties: false
      properties:
        degraded:
          description: "The parts that could not be used: vectors, graph or embedder. Nothing is lost, and they catch up."
          items:
            type: string
          type:
            - array
            - "null"
        hits:
          description: They end early once their text has reached 16 MiB.
          items:
            $ref: "#/components/schemas/Hit"
          type:
            - array
            - "null"
        receipt:
          type: string
      required:
        - receipt
        - hits
      type: object
    RecallRequest:
      additionalProperties: false
      properties:
        agent:
          description: Who acts. An agent's key fixes it; the admin may name any.
          type: string
        as_of:
          description: Facts valid then, and turns said by then. The present by default.
          format: date-time
          type:
            - string
            - "null"
        conditions:
          additionalProperties:
            type: string
          description: Matched against each memory's scope.when.
          type: object
        kinds:
          description: All three by default.
          items:
            enum:
              - fact
              - rule
              - turn
            type: string
          type:
            - array
            - "null"
        known_at:
          description: Ignore what was recorded after this.
          format: date-time
          type:
            - string
            - "null"
        limit:
          description: 10 by default.
          format: int64
          maximum: 1000
          minimum: 1
          type: integer
        now:
          description: Anchors words such as "last week" in the query.
          format: date-time
          type:
            - string
            - "null"
        query:
          type: string
        request_id:
          description: A repeat with the same id changes nothing and gets the first reply.
          type: string
        session:
          description: The reader's own run, so that parallel runs of one agent are each corrected.
          type: string
        space:
          description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          type: string
        user:
          description: Whose memory. A read sees this user's memories and those with no user.
          type: string
      required:
        - query
      type: object
    Receipt:
      additionalProperties: false
      properties:
        agent:
          type: string
        at:
          format: date-time
          type:
            - string
            - "null"
        id:
          type: string
        operation:
          type: string
        query:
          type: string
        session:
          type: string
        shown:
          description: As shown then, less what was forgotten since.
          items:
            $ref: "#/components/schemas/Shown"
          type:
            - array
            - "null"
        user:
          type: string
      required:
        - id
        - operation
        - agent
        - user
        - query
        - at
        - shown
      type: object
    ReceiptsReply:
      additionalProperties: false
      properties:
        next:
          description: The cursor of the next page, or null after the last.
          type:
            - string
            - "null"
        receipts:
          items:
            $ref: "#/components/schemas/Receipt"
          type:
            - array
            - "null"
      required:
        - receipts
        - next
      type: object
    Record:
      additionalProperties: false
      properties:
        agent:
          $ref: "#/components/schemas/ExportedAgent"
        annex:
          $ref: "#/components/schemas/ExportedAnnex"
        end:
          $ref: "#/components/schemas/ExportEnd"
        event:
          $ref: "#/components/schemas/ExportedEvent"
        lore:
          $ref: "#/components/schemas/ExportHeader"
        policy:
          $ref: "#/components/schemas/Policy"
        retention:
          $ref: "#/components/schemas/Retention"
        statement:
          $ref: "#/components/schemas/ExportedStatement"
        turn:
          $ref: "#/components/schemas/ExportedTurn"
        user:
          type: string
      type: object
    ReindexReply:
      additionalProperties: false
      properties:
        after:
          description: The number of the last of those.
          type: string
        checked:
          description: How many of them this pass has finished.
          format: int64
          type: integer
        embedded:
          description: Vectors added.
          format: int64
          type: integer
        embedder:
          description: The embedder whose vectors are being made.
          type: string
        from:
          description: The embedder that it replaces, if any.
          type: string
        linked:
          description: Statements added to the graph.
          format: int64
          type: integer
        memories:
          description: How many memories there were at the start.
          format: int64
          type: integer
        passed:
          description: Whether this pass is over.
          type: boolean
        problem:
          description: What it is waiting out or, if it is not running, why it failed.
          type: string
        removed:
          description: Vectors and statements removed, because the ledger no longer has them.
          format: int64
          type: integer
        running:
          type: boolean
        switched:
          description: Whether reads have changed to the new embedder. A second pass then adds what was written during the first.
          type: boolean
      required:
        - running
        - embedder
        - memories
        - checked
        - after
        - embedded
        - linked
        - removed
      type: object
    RememberReply:
      additionalProperties: false
      properties:
        degraded:
          description: "The parts that could not be used: vectors, graph or embedder. Nothing is lost, and they catch up."
          items:
            type: string
          type:
            - array
            - "null"
        duplicates:
          format: int64
          type: integer
        failed:
          description: "With wait: turns that are stored and searchable, but whose later steps failed."
          format: int64
          type: integer
        ids:
          description: One per turn sent.
          items:
            type: string
          type:
            - array
            - "null"
        stored:
          format: int64
          type: integer
        workflow_id:
          type: string
      required:
        - ids
        - stored
        - duplicates
        - workflow_id
      type: object
    RememberRequest:
      additionalProperties: false
      properties:
        agent:
          description: Who acts. An agent's key fixes it; the admin may name any.
          type: string
        request_id:
          description: A repeat with the same id changes nothing and gets the first reply.
          type: string
        scope:
          $ref: "#/components/schemas/Scope"
        session:
          type: string
        space:
          description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          type: string
        transcript:
          description: These are the session's turns from its start, so those without ids match by position.
          type: boolean
        turns:
          items:
            $ref: "#/components/schemas/NewTurn"
          type:
            - array
            - "null"
        user:
          description: Whose memory. A read sees this user's memories and those with no user.
          type: string
        wait:
          description: Also wait until the turns are extracted, linked, reconciled and observed.
          enum:
            - facts
          type: string
      required:
        - session
        - turns
      type: object
    RereadReply:
      additionalProperties: false
      properties:
        degraded:
          description: "The parts that could not be used: vectors, graph or embedder. Nothing is lost, and they catch up."
          items:
            type: string
          type:
            - array
            - "null"
        passages:
          items:
            $ref: "#/components/schemas/Passage"
          type:
            - array
            - "null"
        receipt:
          type: string
      required:
        - receipt
        - passages
      type: object
    RereadRequest:
      additionalProperties: false
      properties:
        agent:
          description: Who acts. An agent's key fixes it; the admin may name any.
          type: string
        budget:
          description: "The most tokens of all passages together: 2000 by default."
          format: int64
          maximum: 10000000
          minimum: 1
          type: integer
        conditions:
          additionalProperties:
            type: string
          description: Matched against each memory's scope.when.
          type: object
        now:
          description: Anchors words such as "last week" in the query.
          format: date-time
          type:
            - string
            - "null"
        query:
          type: string
        request_id:
          description: A repeat with the same id changes nothing and gets the first reply.
          type: string
        session:
          description: The reader's own run, so that parallel runs of one agent are each corrected.
          type: string
        space:
          description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          type: string
        user:
          description: Whose memory. A read sees this user's memories and those with no user.
          type: string
      required:
        - query
      type: object
    Retention:
      additionalProperties: false
      properties:
        days:
          description: 0 means that everything is kept.
          format: int64
          type: integer
      required:
        - days
      type: object
    RetentionRequest:
      additionalProperties: false
      properties:
        agent:
          description: Who acts. An agent's key fixes it; the admin may name any.
          type: string
        days:
          description: Each night, turns and facts recorded longer ago are forgotten. Rules stay. 0 keeps everything.
          format: int64
          maximum: 36500
          minimum: 0
          type: integer
        request_id:
          description: A repeat with the same id changes nothing and gets the first reply.
          type: string
        space:
          description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          type: string
        user:
          description: Whose memory. A read sees this user's memories and those with no user.
          type: string
      required:
        - days
      type: object
    Scope:
      additionalProperties: false
      properties:
        audience:
          description: Each is space, team:NAME or agent:ID. The default is the writer's teams, or space for a writer in none.
          items:
            type: string
          type:
            - array
            - "null"
        expires_at:
          description: When it stops being recalled.
          format: date-time
          type:
            - string
            - "null"
        priority:
          description: Among relevant memories the higher fits a budget first. 50 by default.
          format: int64
          maximum: 100
          minimum: 0
          type: integer
        when:
          additionalProperties:
            type: string
          description: Pairs that a reader's conditions must all match.
          type: object
      type: object
    Session:
      additionalProperties: false
      properties:
        first_at:
          format: date-time
          type:
            - string
            - "null"
        id:
          type: string
        last_at:
          format: date-time
          type:
            - string
            - "null"
        turns:
          format: int64
          type: integer
        user:
          type: string
        workflow_id:
          type: string
      required:
        - id
        - turns
        - first_at
        - last_at
        - workflow_id
      type: object
    SessionsReply:
      additionalProperties: false
      properties:
        next:
          description: The cursor of the next page, or null after the last.
          type:
            - string
            - "null"
        sessions:
          items:
            $ref: "#/components/schemas/Session"
          type:
            - array
            - "null"
      required:
        - sessions
        - next
      type: object
    Showing:
      additionalProperties: false
      properties:
        agent:
          type: string
        at:
          description: The latest time.
          format: date-time
          type:
            - string
            - "null"
        receipt:
          description: The latest receipt, which may have expired.
          type: string
        session:
          type: string
        user:
          type: string
      required:
        - agent
        - user
        - at
        - receipt
      type: object
    Shown:
      additionalProperties: false
      properties:
        history:
          description: The read gave as_of or known_at, so it asked how things once stood.
          type: boolean
        id:
          type: string
        kind:
          type: string
        score:
          format: double
          type: number
        session:
          type: string
        text:
          type: string
        why:
          type: string
      required:
        - kind
        - id
        - text
        - why
      type: object
    Source:
      additionalProperties: false
      properties:
        id:
          type: string
        session:
          type: string
      required:
        - session
        - id
      type: object
    SpacesReply:
      additionalProperties: false
      properties:
        next:
          description: The cursor of the next page, or null after the last.
          type:
            - string
            - "null"
        spaces:
          items:
            type: string
          type:
            - array
            - "null"
      required:
        - spaces
        - next
      type: object
    Stale:
      additionalProperties: false
      properties:
        agent:
          type: string
        facts:
          items:
            type: string
          type:
            - array
            - "null"
        session:
          type: string
        space:
          type: string
        user:
          type: string
      required:
        - space
        - agent
        - facts
      type: object
    StaleRun:
      additionalProperties: false
      properties:
        corrections:
          items:
            $ref: "#/components/schemas/Correction"
          type:
            - array
            - "null"
        session:
          type: string
        withdrawn:
          items:
            $ref: "#/components/schemas/Withdrawal"
          type:
            - array
            - "null"
      type: object
    StateReply:
      additionalProperties: false
      properties:
        degraded:
          description: "The parts that could not be used: vectors, graph or embedder. Nothing is lost, and they catch up."
          items:
            type: string
          type:
            - array
            - "null"
        facts:
          items:
            $ref: "#/components/schemas/StatedFact"
          type:
            - array
            - "null"
      required:
        - facts
      type: object
    StateRequest:
      additionalProperties: false
      properties:
        agent:
          description: Who acts. An agent's key fixes it; the admin may name any.
          type: string
        facts:
          items:
            $ref: "#/components/schemas/NewFact"
          type:
            - array
            - "null"
        request_id:
          description: A repeat with the same id changes nothing and gets the first reply.
          type: string
        scope:
          $ref: "#/components/schemas/Scope"
        space:
          description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          type: string
        user:
          description: Whose memory. A read sees this user's memories and those with no user.
          type: string
      required:
        - facts
      type: object
    StatedFact:
      additionalProperties: false
      properties:
        attribute:
          type: string
        author:
          description: The agent that wrote it; empty for the admin.
          type: string
        happened_at:
          description: The date that the text mentions, if any.
          format: date-time
          type:
            - string
            - "null"
        id:
          type: string
        kind:
          enum:
            - fact
            - rule
            - turn
            - note
          type: string
        reason:
          description: Why it ended or is disputed.
          type: string
        recorded_at:
          format: date-time
          type:
            - string
            - "null"
        replaced_by:
          type:
            - string
            - "null"
        replaces:
          items:
            type: string
          type:
            - array
            - "null"
        scope:
          $ref: "#/components/schemas/Scope"
        similar:
          description: A few current facts that it may conflict with.
          items:
            $ref: "#/components/schemas/Fact"
          type:
            - array
            - "null"
        sources:
          items:
            $ref: "#/components/schemas/Source"
          type:
            - array
            - "null"
        status:
          enum:
            - current
            - replaced
            - disputed
            - upcoming
          type: string
        subject:
          type: string
        text:
          type: string
        valid_from:
          description: When it was said, or the date that the text gives for the change.
          format: date-time
          type:
            - string
            - "null"
        valid_to:
          format: date-time
          type:
            - string
            - "null"
        value:
          type: string
      required:
        - similar
        - id
        - kind
        - text
        - author
        - scope
        - subject
        - attribute
        - value
        - status
        - valid_from
        - valid_to
        - happened_at
        - recorded_at
        - sources
        - replaces
        - replaced_by
      type: object
    StatingTurn:
      additionalProperties: false
      properties:
        at:
          format: date-time
          type:
            - string
            - "null"
        author:
          type: string
        facts:
          items:
            $ref: "#/components/schemas/Fact"
          type:
            - array
            - "null"
        id:
          type: string
        name:
          type: string
        recorded_at:
          format: date-time
          type:
            - string
            - "null"
        role:
          type: string
        scope:
          $ref: "#/components/schemas/Scope"
        session:
          type: string
        text:
          type: string
      required:
        - facts
        - id
        - session
        - role
        - text
        - at
        - recorded_at
        - author
        - scope
      type: object
    StatusReply:
      additionalProperties: false
      properties:
        failed:
          format: int64
          type: integer
        failures:
          items:
            $ref: "#/components/schemas/Failure"
          type:
            - array
            - "null"
        llm_tokens:
          $ref: "#/components/schemas/Tokens"
        parts:
          items:
            $ref: "#/components/schemas/Part"
          type:
            - array
            - "null"
        pending:
          format: int64
          type: integer
        space:
          type: string
        statements:
          format: int64
          type: integer
        temporal_ui:
          description: The URL of the namespace in the Temporal UI, if lore knows it.
          type: string
        turns:
          format: int64
          type: integer
        users:
          format: int64
          type: integer
        version:
          type: string
      required:
        - version
        - space
        - parts
        - failures
        - users
        - turns
        - statements
        - llm_tokens
        - pending
        - failed
      type: object
    Strategy:
      additionalProperties: false
      properties:
        steps:
          items:
            type: string
          type:
            - array
            - "null"
        successes:
          format: int64
          type: integer
        tries:
          format: int64
          type: integer
      required:
        - steps
        - tries
        - successes
      type: object
    Subtask:
      additionalProperties: false
      properties:
        agent:
          type: string
        text:
          type: string
      required:
        - agent
        - text
      type: object
    SyncReply:
      additionalProperties: false
      properties:
        corrections:
          items:
            $ref: "#/components/schemas/Correction"
          type:
            - array
            - "null"
        degraded:
          description: "The parts that could not be used: vectors, graph or embedder. Nothing is lost, and they catch up."
          items:
            type: string
          type:
            - array
            - "null"
        disputes:
          items:
            $ref: "#/components/schemas/Dispute"
          type:
            - array
            - "null"
        divergence:
          description: The largest cosine distance between this summary and a teammate's latest; 0 with none.
          format: double
          type: number
        diverging:
          description: The teammates whose distance is above 0.25, farthest first.
          items:
            $ref: "#/components/schemas/Teammate"
          type:
            - array
            - "null"
        receipt:
          type: string
        withdrawn:
          items:
            $ref: "#/components/schemas/Withdrawal"
          type:
            - array
            - "null"
      required:
        - receipt
        - divergence
        - diverging
        - corrections
        - withdrawn
        - disputes
      type: object
    SyncRequest:
      additionalProperties: false
      properties:
        agent:
          description: Who acts. An agent's key fixes it; the admin may name any.
          type: string
        beliefs:
          description: Each takes the place of the agent's last about the same subject and attribute.
          items:
            $ref: "#/components/schemas/Belief"
          type:
            - array
            - "null"
        conditions:
          additionalProperties:
            type: string
          description: Matched against each memory's scope.when.
          type: object
        request_id:
          description: A repeat with the same id changes nothing and gets the first reply.
          type: string
        session:
          description: The reader's own run, so that parallel runs of one agent are each corrected.
          type: string
        space:
          description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          type: string
        summary:
          description: What the agent is doing, in a sentence or two. It takes the place of its last.
          type: string
        user:
          description: Whose memory. A read sees this user's memories and those with no user.
          type: string
      type: object
    TaskAdvice:
      additionalProperties: false
      properties:
        agent:
          description: The best agent that has 2 tries and over 50% success, or null.
          type:
            - string
            - "null"
        agents:
          items:
            $ref: "#/components/schemas/Profile"
          type:
            - array
            - "null"
        degraded:
          description: "The parts that could not be used: vectors, graph or embedder. Nothing is lost, and they catch up."
          items:
            type: string
          type:
            - array
            - "null"
        similar_to:
          description: Set when the task type is unknown, and the advice is for this close one.
          type: string
        strategies:
          description: Those with 3 tries and 70% success.
          items:
            $ref: "#/components/schemas/Strategy"
          type:
            - array
            - "null"
        task_type:
          type: string
      required:
        - task_type
        - agent
        - agents
        - strategies
      type: object
    TeamOverview:
      additionalProperties: false
      properties:
        board:
          $ref: "#/components/schemas/Board"
        members:
          description: Those that have published a summary or read lately, by id.
          items:
            $ref: "#/components/schemas/Member"
          type:
            - array
            - "null"
        tasks:
          description: The 50 types of task that the team has tried most, as of the last consolidation.
          items:
            $ref: "#/components/schemas/TaskAdvice"
          type:
            - array
            - "null"
      required:
        - board
        - members
        - tasks
      type: object
    Teammate:
      additionalProperties: false
      properties:
        agent:
          type: string
        distance:
          format: double
          type: number
        summary:
          type: string
      required:
        - agent
        - summary
        - distance
      type: object
    Tokens:
      additionalProperties: false
      properties:
        input:
          format: int64
          type: integer
        output:
          format: int64
          type: integer
      required:
        - input
        - output
      type: object
    Turn:
      additionalProperties: false
      properties:
        at:
          format: date-time
          type:
            - string
            - "null"
        author:
          type: string
        id:
          type: string
        name:
          type: string
        recorded_at:
          format: date-time
          type:
            - string
            - "null"
        role:
          type: string
        scope:
          $ref: "#/components/schemas/Scope"
        session:
          type: string
        text:
          type: string
      required:
        - id
        - session
        - role
        - text
        - at
        - recorded_at
        - author
        - scope
      type: object
    TurnsReply:
      additionalProperties: false
      properties:
        next:
          description: The cursor of the next page, or null after the last.
          type:
            - string
            - "null"
        turns:
          items:
            $ref: "#/components/schemas/Turn"
          type:
            - array
            - "null"
      required:
        - turns
        - next
      type: object
    User:
      additionalProperties: false
      properties:
        id:
          type: string
      required:
        - id
      type: object
    UsersReply:
      additionalProperties: false
      properties:
        next:
          description: The cursor of the next page, or null after the last.
          type:
            - string
            - "null"
        users:
          items:
            $ref: "#/components/schemas/User"
          type:
            - array
            - "null"
      required:
        - users
        - next
      type: object
    Watch:
      additionalProperties: false
      properties:
        agents:
          description: All by default.
          items:
            type: string
          type:
            - array
            - "null"
        signal:
          description: lore-stale by default.
          type: string
        workflow_id:
          description: A running workflow in lore's namespace.
          type: string
      required:
        - workflow_id
      type: object
    WatchRequest:
      additionalProperties: false
      properties:
        agent:
          description: Who acts. An agent's key fixes it; the admin may name any.
          type: string
        agents:
          description: All by default.
          items:
            type: string
          type:
            - array
            - "null"
        request_id:
          description: A repeat with the same id changes nothing and gets the first reply.
          type: string
        signal:
          description: lore-stale by default.
          type: string
        space:
          description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          type: string
        user:
          description: Whose memory. A read sees this user's memories and those with no user.
          type: string
        workflow_id:
          description: A running workflow in lore's namespace.
          type: string
      required:
        - workflow_id
      type: object
    Withdrawal:
      additionalProperties: false
      properties:
        id:
          type: string
        was:
          type: string
      required:
        - id
        - was
      type: object
    WriteDocumentsReply:
      additionalProperties: false
      properties:
        deleted:
          format: int64
          type: integer
        stored:
          format: int64
          type: integer
      required:
        - stored
        - deleted
      type: object
    WriteDocumentsRequest:
      additionalProperties: false
      properties:
        agent:
          description: Who acts. An agent's key fixes it; the admin may name any.
          type: string
        delete:
          description: No key means every document at or below the path.
          items:
            $ref: "#/components/schemas/Address"
          type:
            - array
            - "null"
        put:
          items:
            $ref: "#/components/schemas/NewDocument"
          type:
            - array
            - "null"
        request_id:
          description: A repeat with the same id changes nothing and gets the first reply.
          type: string
        scope:
          $ref: "#/components/schemas/Scope"
        shelf:
          enum:
            - store
            - checkpoints
            - annotations
          type: string
        space:
          description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          type: string
        user:
          description: Whose memory. A read sees this user's memories and those with no user.
          type: string
      required:
        - shelf
      type: object
  securitySchemes:
    key:
      scheme: bearer
      type: http
info:
  description: Shared memory for teams of AI agents.
  title: lore
  version: "1"
openapi: 3.1.0
paths:
  /healthz:
    get:
      operationId: healthz
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Health"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      summary: Say that the process is up
  /readyz:
    get:
      operationId: readyz
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Health"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      summary: Say whether writes can be taken
  /v1/advice:
    get:
      operationId: getAdvice
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
        - explode: false
          in: query
          name: task_type
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Advice"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Say who should do a type of task, and how
      x-lore-role: reader
  /v1/agents:
    get:
      operationId: listAgents
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
        - description: "Items in the page: 100 by default."
          explode: false
          in: query
          name: limit
          schema:
            description: "Items in the page: 100 by default."
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AgentsReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: List agents
      x-lore-role: admin
    post:
      operationId: putAgent
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/AgentRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AgentReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Make an agent, or rotate its key
      x-lore-role: admin
  /v1/agents/{id}:
    delete:
      operationId: revokeAgent
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
        - in: path
          name: id
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Done"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Revoke an agent
      x-lore-role: admin
  /v1/audit:
    get:
      operationId: listActs
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
        - description: "Items in the page: 100 by default."
          explode: false
          in: query
          name: limit
          schema:
            description: "Items in the page: 100 by default."
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ActsReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: List administrative acts
      x-lore-role: admin
  /v1/board:
    get:
      operationId: getBoard
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
        - description: The caller's first by default.
          explode: false
          in: query
          name: team
          schema:
            description: The caller's first by default.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Board"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Get a team's board
      x-lore-role: reader
    post:
      operationId: post
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PostRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Board"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Make one change to a team's board
      x-lore-role: writer
  /v1/consolidate:
    post:
      operationId: consolidate
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Caller"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ConsolidateReport"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Do the night's work for the space now
      x-lore-role: admin
  /v1/context:
    post:
      operationId: context
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ContextRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ContextReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Get the best prompt that fits a budget
      x-lore-role: reader
  /v1/disputes:
    get:
      operationId: listDisputes
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
        - description: The caller's first by default.
          explode: false
          in: query
          name: team
          schema:
            description: The caller's first by default.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DisputesReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: List what a team's beliefs differ on
      x-lore-role: reader
  /v1/documents:
    post:
      operationId: writeDocuments
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/WriteDocumentsRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WriteDocumentsReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Delete and store keyed documents
      x-lore-role: writer
  /v1/documents/paths:
    post:
      operationId: listPaths
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PathsRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PathsReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: List the paths that hold documents
      x-lore-role: reader
  /v1/documents/read:
    post:
      operationId: readDocuments
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ReadDocumentsRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ReadDocumentsReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Get, list or search documents
      x-lore-role: reader
  /v1/entities:
    get:
      operationId: getEntities
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
        - explode: false
          in: query
          name: name
          schema:
            type: string
        - description: "How many links to follow from name: 1 by default."
          explode: false
          in: query
          name: hops
          schema:
            description: "How many links to follow from name: 1 by default."
            format: int64
            maximum: 4
            minimum: 1
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EntitiesReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Get entities and their links
      x-lore-role: reader
  /v1/events:
    get:
      operationId: followStale
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
      responses:
        "200":
          content:
            text/event-stream:
              schema:
                $ref: "#/components/schemas/Stale"
          description: Server-sent events named lore-stale, each with this as its data.
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Stream an event whenever an agent goes stale
      x-lore-role: reader
  /v1/excerpt:
    get:
      operationId: getExcerpt
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
        - explode: false
          in: query
          name: session
          required: true
          schema:
            type: string
        - description: The turn's id. The session's first by default.
          explode: false
          in: query
          name: turn
          schema:
            description: The turn's id. The session's first by default.
            type: string
        - description: "How many turns to add on each side: none by default."
          explode: false
          in: query
          name: around
          schema:
            description: "How many turns to add on each side: none by default."
            format: int64
            maximum: 1000
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ExcerptReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Get a turn among its neighbours, with the facts that they state
      x-lore-role: reader
  /v1/export:
    get:
      operationId: export
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
      responses:
        "200":
          content:
            application/jsonl:
              schema:
                $ref: "#/components/schemas/Record"
          description: One record a line.
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Stream a space, or one user, as JSON Lines
      x-lore-role: admin
  /v1/facts:
    get:
      operationId: listFacts
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
        - description: "Items in the page: 100 by default."
          explode: false
          in: query
          name: limit
          schema:
            description: "Items in the page: 100 by default."
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            type: string
        - description: current (the default), replaced, disputed, upcoming or all.
          explode: false
          in: query
          name: status
          schema:
            description: current (the default), replaced, disputed, upcoming or all.
            type: string
        - description: fact or rule; both by default.
          explode: false
          in: query
          name: kind
          schema:
            description: fact or rule; both by default.
            type: string
        - description: Only those that name this entity.
          explode: false
          in: query
          name: entity
          schema:
            description: Only those that name this entity.
            type: string
        - description: The date at which status is judged. The present by default.
          explode: false
          in: query
          name: as_of
          schema:
            description: The date at which status is judged. The present by default.
            format: date-time
            type:
              - string
              - "null"
        - description: Ignore what was recorded after this.
          explode: false
          in: query
          name: known_at
          schema:
            description: Ignore what was recorded after this.
            format: date-time
            type:
              - string
              - "null"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/FactsReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: List facts and rules
      x-lore-role: reader
    post:
      operationId: state
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/StateRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StateReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: State facts or rules
      x-lore-role: writer
  /v1/facts/{id}:
    get:
      operationId: getFact
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
        - in: path
          name: id
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/FactHistory"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Get a fact with its history
      x-lore-role: reader
  /v1/facts/{id}/accept:
    post:
      operationId: accept
      parameters:
        - in: path
          name: id
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Caller"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Fact"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Make a disputed or wrongly replaced fact current
      x-lore-role: curator
  /v1/facts/{id}/readers:
    get:
      operationId: listReaders
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
        - in: path
          name: id
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ReadersReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Say who was shown a fact
      x-lore-role: reader
  /v1/facts/{id}/retire:
    post:
      operationId: retire
      parameters:
        - in: path
          name: id
          required: true
          schema:
            type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Caller"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Fact"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: End a fact, and keep it as history
      x-lore-role: writer
  /v1/forget:
    post:
      operationId: forget
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ForgetRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ForgetReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Erase facts, a session, a user or a space
      x-lore-role: writer
  /v1/import:
    post:
      operationId: import
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ImportRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ImportReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Store records of an export
      x-lore-role: admin
  /v1/import/facts:
    post:
      operationId: importFacts
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ImportFactsRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ImportReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: State the facts that are new in a file
      x-lore-role: writer
  /v1/nightly:
    get:
      operationId: getNightly
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Nightly"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Report on the nightly schedule and its last run
      x-lore-role: admin
  /v1/notes:
    get:
      operationId: listNotes
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
        - description: "Items in the page: 100 by default."
          explode: false
          in: query
          name: limit
          schema:
            description: "Items in the page: 100 by default."
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            type: string
        - description: Without it, every session's.
          explode: false
          in: query
          name: session
          schema:
            description: Without it, every session's.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/NotesReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: List notes
      x-lore-role: reader
  /v1/outcomes:
    post:
      operationId: recordOutcome
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/OutcomeRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/OutcomeReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Record how a task ended
      x-lore-role: writer
  /v1/policies:
    get:
      operationId: listPolicies
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PoliciesReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: List conflict policies
      x-lore-role: reader
    put:
      operationId: setPolicy
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PolicyRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Policy"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Set an attribute's conflict policy
      x-lore-role: curator
  /v1/recall:
    post:
      operationId: recall
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RecallRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RecallReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Search facts, rules and turns
      x-lore-role: reader
  /v1/receipts:
    get:
      operationId: listReceipts
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
        - description: "Items in the page: 100 by default."
          explode: false
          in: query
          name: limit
          schema:
            description: "Items in the page: 100 by default."
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            type: string
        - explode: false
          in: query
          name: since
          schema:
            format: date-time
            type:
              - string
              - "null"
        - explode: false
          in: query
          name: until
          schema:
            format: date-time
            type:
              - string
              - "null"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ReceiptsReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: List receipts
      x-lore-role: reader
  /v1/receipts/{id}:
    get:
      operationId: getReceipt
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
        - in: path
          name: id
          required: true
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Receipt"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Get a receipt
      x-lore-role: reader
  /v1/reindex:
    get:
      operationId: getReindex
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ReindexReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Report on the latest reindex
      x-lore-role: admin
    post:
      operationId: reindex
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Caller"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ReindexReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Start rebuilding the indexes of every space
      x-lore-role: admin
  /v1/reread:
    post:
      operationId: reread
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RereadRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RereadReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Get exact quotations from raw turns
      x-lore-role: reader
  /v1/retention:
    get:
      operationId: getRetention
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Retention"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Get the space's retention
      x-lore-role: reader
    put:
      operationId: setRetention
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RetentionRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Retention"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Set the space's retention
      x-lore-role: admin
  /v1/retry:
    post:
      operationId: retry
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Caller"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Backlog"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Start failed work again
      x-lore-role: writer
  /v1/sessions:
    get:
      operationId: listSessions
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
        - description: "Items in the page: 100 by default."
          explode: false
          in: query
          name: limit
          schema:
            description: "Items in the page: 100 by default."
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SessionsReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: List sessions
      x-lore-role: reader
  /v1/settle:
    post:
      operationId: settle
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/Caller"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Backlog"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Wait up to 30 s for the space's background work
      x-lore-role: reader
  /v1/spaces:
    get:
      operationId: listSpaces
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
        - description: "Items in the page: 100 by default."
          explode: false
          in: query
          name: limit
          schema:
            description: "Items in the page: 100 by default."
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SpacesReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: List spaces
      x-lore-role: admin
  /v1/status:
    get:
      operationId: getStatus
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/StatusReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Report on the stores and the space
      x-lore-role: reader
  /v1/sync:
    post:
      operationId: sync
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/SyncRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SyncReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Get corrections, and compare a summary and beliefs with teammates'
      x-lore-role: reader
  /v1/team:
    get:
      operationId: getTeam
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
        - description: The caller's first by default.
          explode: false
          in: query
          name: team
          schema:
            description: The caller's first by default.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TeamOverview"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: "Say where a team stands: its board, stale agents and strategies"
      x-lore-role: reader
  /v1/turns:
    get:
      operationId: listTurns
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
        - description: "Items in the page: 100 by default."
          explode: false
          in: query
          name: limit
          schema:
            description: "Items in the page: 100 by default."
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            type: string
        - description: Without it, every session's.
          explode: false
          in: query
          name: session
          schema:
            description: Without it, every session's.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TurnsReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: List turns
      x-lore-role: reader
    post:
      operationId: remember
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RememberRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RememberReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Add turns to a session
      x-lore-role: writer
  /v1/users:
    get:
      operationId: listUsers
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
        - description: "Items in the page: 100 by default."
          explode: false
          in: query
          name: limit
          schema:
            description: "Items in the page: 100 by default."
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: The previous page's next.
          explode: false
          in: query
          name: cursor
          schema:
            description: The previous page's next.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/UsersReply"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: List users
      x-lore-role: reader
  /v1/watches:
    post:
      operationId: watch
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/WatchRequest"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Watch"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Have a workflow signalled when an agent goes stale
      x-lore-role: admin
  /v1/whoami:
    get:
      operationId: whoami
      parameters:
        - description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
          explode: false
          in: query
          name: space
          schema:
            description: The tenant. An agent's key fixes it; otherwise it defaults to "default".
            type: string
        - description: Whose memory. A read sees this user's memories and those with no user.
          explode: false
          in: query
          name: user
          schema:
            description: Whose memory. A read sees this user's memories and those with no user.
            type: string
        - description: Who acts. An agent's key fixes it; the admin may name any.
          explode: false
          in: query
          name: agent
          schema:
            description: Who acts. An agent's key fixes it; the admin may name any.
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Identity"
          description: OK
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
          description: Error
      security:
        - key: []
      summary: Say who a call acts as
      x-lore-role: reader
