package looks

var characterRules []rule
