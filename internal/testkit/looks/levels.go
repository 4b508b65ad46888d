package looks

var levelRules []rule
